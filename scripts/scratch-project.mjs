// A throwaway project for the demo, the benchmark and the tests.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../packages/cli/dist/cli-router.cjs', import.meta.url));

const SYSTEM_PROGRAMS =
  'awk bwrap cat chmod git grep head ln mkdir mv rm sed sh sleep tee touch true yes'.split(' ');

/** Has its own HOME, and a PATH with only a few system programs, so no real agent can be started. */
export class ScratchProject {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cli-router-')));
  cwd = path.join(this.root, 'project');
  env = {
    HOME: path.join(this.root, 'home'),
    PATH: path.join(this.root, 'bin'),
    GIT_CONFIG_NOSYSTEM: '1',
    // Stand-ins keep their notes outside the project. A test of the sandbox deletes this.
    CLI_ROUTER_SANDBOX: 'off',
  };

  constructor() {
    for (const folder of [this.cwd, this.env.HOME, this.env.PATH]) fs.mkdirSync(folder);
    fs.symlinkSync(process.execPath, path.join(this.env.PATH, 'node'));
    for (const name of SYSTEM_PROGRAMS) {
      const places = process.env.PATH.split(path.delimiter).map((dir) => path.resolve(dir, name));
      const found = places.find((file) => fs.existsSync(file));
      if (found) fs.symlinkSync(found, path.join(this.env.PATH, name));
    }
  }

  path(...parts) {
    return path.resolve(this.cwd, ...parts);
  }

  /** An object is written as JSON, which is YAML too. */
  write(file, content) {
    const isData = typeof content === 'object' && !Buffer.isBuffer(content);
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), isData ? JSON.stringify(content, null, 2) : content);
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  exists(file) {
    return fs.existsSync(this.path(file));
  }

  /** Puts a script on the PATH. */
  install(name, source) {
    fs.writeFileSync(path.join(this.env.PATH, name), source, { mode: 0o755 });
  }

  git(...args) {
    return execFileSync('git', args, {
      cwd: this.cwd,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  /** Makes the project a repository, with what is there as its first commit. */
  commitAll() {
    this.write(
      path.join(this.env.HOME, '.gitconfig'),
      '[user]\nname = Sandbox\nemail = sandbox@example.com\n',
    );
    this.git('init', '--quiet', '--initial-branch=main');
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message=Start');
  }

  /** Starts the built router. `ended` gives its exit code and what it printed. */
  start(args, { env, input = '', ...options } = {}) {
    const child = spawn(process.execPath, [CLI, ...args], {
      cwd: this.cwd,
      env: { ...this.env, ...env },
      ...options,
    });
    const printed = { stdout: '', stderr: '' };
    for (const name of Object.keys(printed)) {
      child[name]?.setEncoding('utf8').on('data', (text) => (printed[name] += text));
    }
    // The router need not read its input.
    child.stdin?.on('error', () => undefined).end(input);
    return { child, ended: once(child, 'close').then(([code]) => ({ code, ...printed })) };
  }

  run(args, options) {
    return this.start(args, options).ended;
  }

  /** The run folders, oldest first. */
  runs() {
    const root = this.path('.cli-router/runs');
    const ids = fs.existsSync(root) ? fs.readdirSync(root) : [];
    return ids
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
      .map((id) => path.join(root, id));
  }

  remove() {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
