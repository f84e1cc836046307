// The least that a program needs around the TUI, for the tests in a real pseudo-terminal.
import { runTui } from '../../src/index.js';

const stop = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort(name));
process.on('SIGUSR2', () => process.exit(9));

const { env, stdin: input, stdout: output } = process;
void runTui({ cwd: process.cwd(), env, input, output, signal: stop.signal }).then((code) => {
  process.exitCode = code;
});
