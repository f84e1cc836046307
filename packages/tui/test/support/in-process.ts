import { PassThrough, Writable } from 'node:stream';
import { WriteStream } from 'node:tty';
import { CLI } from '../../../../scripts/scratch-project.mjs';
import { runTui, type TuiOptions } from '../../src/index.js';
import type { Project } from './project.js';
import { User } from './user.js';

const routerFile = CLI.replace('cli-router.cjs', 'cli-router-detached.cjs');

/** Runs the TUI on streams that act as an 80x24 terminal. */
export function start(project: Project, options: Partial<TuiOptions> = {}) {
  const input = Object.assign(new PassThrough(), { isTTY: true, setRawMode: () => input });
  const user = new User((keys) => input.write(keys), { cols: 80, rows: 24 });
  const write = (chunk: Buffer, _: unknown, done: () => void) => {
    // A terminal's driver does this, even in Node's raw mode.
    user.receive(chunk.toString().replaceAll('\n', '\r\n'));
    done();
  };
  const output = Object.assign(new Writable({ write }), {
    columns: 80,
    rows: 24,
    hasColors: WriteStream.prototype.hasColors,
  });
  const stop = new AbortController();
  const { cwd, env } = project;
  const exit = runTui({ cwd, env, input, output, signal: stop.signal, routerFile, ...options });
  const close = () => (stop.abort('SIGTERM'), exit.catch(() => undefined));
  project.onRemoval(close);
  return Object.assign(user, { exit, close });
}
