import { findWorkflow, plainText, type Place } from '@cli-router/core/internal';
import { readStatus } from '@cli-router/report/internal';
import { App } from './app.js';
import { ConfigFile } from './config/config-file.js';
import { mainMenu } from './screens/main-menu.js';
import { Terminal } from './terminal/terminal.js';

export interface TuiOptions extends Place {
  /** Both must be a terminal. */
  readonly input: NodeJS.ReadStream;
  readonly output: NodeJS.WriteStream;
  /** Ends any running agent, and then the TUI. Its reason may name a signal, such as `'SIGTERM'`. */
  readonly signal: AbortSignal;
  readonly configPath?: string | undefined;
  /** A workflow's name; `default` by default. */
  readonly workflow?: string | undefined;
  /** The request that the Workflow screen runs. */
  readonly prompt?: string | undefined;
  /** The script that runs a backlog in the background, for a program that bundles it. */
  readonly routerFile?: string | undefined;
}

/**
 * Runs the TUI until the user leaves, and returns the exit code: 0, or 130 if it was interrupted.
 * @throws {RouterError} before it takes the screen, if the config or the workflow's name is wrong.
 */
export async function runTui(options: TuiOptions): Promise<number> {
  const { cwd, env, input, output, routerFile, workflow = 'default' } = options;
  const file = await ConfigFile.open({ cwd, env, path: options.configPath });
  findWorkflow(file.config, workflow);

  const terminal = new Terminal({ input, output }, env);
  const signal = AbortSignal.any([options.signal, terminal.interrupted]);
  const app = new App({ cwd, env }, signal, terminal, file, workflow, routerFile);
  if (options.prompt?.trim()) app.request = options.prompt;
  terminal.open();
  try {
    await mainMenu(app);
    app.exitText += await stillRunning(app);
  } finally {
    await terminal.close(app.exitText);
  }
  return signal.aborted ? 130 : 0;
}

async function stillRunning({ scope }: App): Promise<string> {
  const lines = (await readStatus(scope)).live.map(
    ({ kind, id }) => `The ${kind} ${id} goes on. To stop it: cli-router stop ${id}\n`,
  );
  return plainText(lines.join(''));
}
