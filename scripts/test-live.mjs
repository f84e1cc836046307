// Usage: node scripts/test-live.mjs [--measure] [jest arguments]
// Tests the built router with the real agent CLIs and a mock API, where only loopback is reachable.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
// Not under the temp directory: the agents' sandboxes let them write anywhere in there.
const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'cli-router-live');

function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', ...options });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  return status ?? 1;
}

/** Installs the pinned versions, unless they are there already. */
function install() {
  const versions = readFileSync(join(root, 'test/live/versions.json'), 'utf8');
  const stamp = join(folder, 'installed.json');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === versions) return 0;

  console.error(`Installing the agent CLIs into ${folder}`);
  mkdirSync(folder, { recursive: true });
  const manifest = { private: true, dependencies: JSON.parse(versions) };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  const status = run('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund'], {
    cwd: folder,
    // Grok's install script would otherwise replace the user's own copy in ~/.grok.
    env: { ...process.env, GROK_HOME: join(folder, 'grok-home') },
  });
  if (status === 0) writeFileSync(stamp, versions);
  return status;
}

function runOffline(command) {
  const namespaces = process.getuid() === 0 ? ['--net'] : ['--net', '--map-root-user'];
  const withLoopback = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  return run('unshare', [...namespaces, ...withLoopback, ...command], {
    cwd: root,
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin`, CLI_ROUTER_LIVE_FOLDER: folder },
  });
}

function jestCommand(args) {
  const suite = args.includes('--measure') ? '**/*.measure.ts' : '**/*.test.ts';
  return [
    ...[process.execPath, '--experimental-vm-modules', '--disable-warning=ExperimentalWarning'],
    ...['node_modules/jest/bin/jest.js', '--config=test/live/jest.config.js'],
    ...args.filter((arg) => arg !== '--measure'),
    `--testMatch=${suite}`,
  ];
}

if (process.platform === 'linux') {
  process.exitCode = install() || runOffline(jestCommand(process.argv.slice(2)));
} else {
  console.error('The live tests need Linux, for a network namespace.');
  process.exitCode = 2;
}
