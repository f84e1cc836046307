import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'cli-router-install-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A folder outside the checkout, which is removed at the end. */
export function folder(name) {
  const made = path.join(scratch, name);
  mkdirSync(made, { recursive: true });
  return made;
}

/** For running what was installed. Its PATH holds only Node, so no real agent can be started. */
export const ISOLATED = { PATH: folder('bin'), HOME: folder('home'), CLI_ROUTER_SANDBOX: 'off' };
symlinkSync(process.execPath, path.join(ISOLATED.PATH, 'node'));

/** Runs a command that must exit with `status`, and returns what it printed. */
export function run([program, ...args], { status = 0, ...options }) {
  const result = spawnSync(program, args, { encoding: 'utf8', ...options });
  const report = [[program, ...args].join(' '), result.error, result.stdout, result.stderr];
  assert.equal(result.status, status, report.filter(Boolean).join('\n'));
  return result;
}

export const npm = (cwd, ...args) => run(['npm', '--no-audit', '--no-fund', ...args], { cwd });
