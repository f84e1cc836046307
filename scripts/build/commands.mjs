import { spawnSync } from 'node:child_process';
import { readJson, ROOT } from './files.mjs';

/** Runs a build tool with its output on stderr, since stdout belongs to the CLI. Exits if it fails. */
function runTool(program, args, options) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: ['ignore', 2, 2],
    ...options,
  });
  if (status === 0) return;
  console.error(`Failed: ${[program, ...args].join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status ?? 1);
}

export function node(...args) {
  runTool(process.execPath, args);
}

/** Runs the pinned pnpm through npx, so that nobody has to install it. */
export function pnpm(...args) {
  // `npm install --global` passes these on, and pnpm would take them for its own.
  const inherited = /^npm_config_(global|prefix|location)$/i;
  const env = Object.entries(process.env).filter(([name]) => !inherited.test(name));
  runTool('npx', ['--yes', readJson('package.json').packageManager, ...args], {
    env: Object.fromEntries(env),
    shell: process.platform === 'win32',
  });
}
