import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { build } from 'esbuild';
import { createSupervisor, processIdentity, type ProcessRequest } from '../src/internal.js';

export const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));
export const fixture = (name: string, ...args: string[]) => [
  process.execPath,
  here(`fixtures/${name}.js`),
  ...args,
];
export const node = (code: string) => [process.execPath, '-e', code];
export const isAlive = (pid: number) => processIdentity(pid) !== undefined;

/** For a router of its own, which Node must be able to run without jest. */
export const bundleEngine = (outfile: string) =>
  build({ entryPoints: [here('../src/index.ts')], bundle: true, platform: 'node', outfile });

export async function until(condition: () => unknown) {
  const deadline = Date.now() + 30_000;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`Never came true: ${condition}`);
    await sleep(10);
  }
}

/** A supervisor and a scratch folder, which is also the processes' whole PATH and HOME. */
export function setUp() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'engine-')));
  const supervisor = createSupervisor();
  afterAll(() => {
    supervisor.close();
    rmSync(folder, { recursive: true });
  });

  const env = { PATH: folder, HOME: folder };
  const request = (command: string[], rest: Partial<ProcessRequest> = {}): ProcessRequest => ({
    command,
    cwd: folder,
    env,
    stdin: 'closed',
    ...rest,
  });
  return {
    folder,
    env,
    request,
    file: (name: string) => path.join(folder, name),
    run: (...args: Parameters<typeof request>) => supervisor.run(request(...args)),
    capture: (...args: Parameters<typeof request>) => supervisor.capture(request(...args)),
  };
}
