import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterEach } from '@jest/globals';
import type { Agent } from './agents.js';
import { installFolder } from './isolation.js';
import { startModelApi, type Script } from './model-api.js';

const ROUTER = fileURLToPath(new URL('../../../packages/cli/dist/cli-router.cjs', import.meta.url));
/** All that an agent finds on its PATH, beside itself and node. Droid kills its commands without `ps`. */
const SYSTEM_PROGRAMS = [
  'sh',
  'bash',
  'env',
  'git',
  'cat',
  'grep',
  'ps',
  'sleep',
  'touch',
  'bwrap',
  'unshare',
];
/** A fallback tool whose answer is the time at which it was started. */
const SPARE = { command: ['node', '-p', 'Math.round(performance.timeOrigin)'], stdin: 'closed' };

/** The tests run as root, or as a namespace's root. This gives another id, with no capabilities. */
const AS_ANOTHER_USER = ['unshare', '--map-user=1000', '--map-group=1000'];

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** A git repository with a HOME and PATH of its own, and one real CLI that talks to a mock API. */
export async function createProject(
  agent: Agent,
  script: (folder: string) => Script,
  { isRoot = true } = {},
) {
  const root = fs.realpathSync(fs.mkdtempSync(join(installFolder(), 'case-')));
  cleanUps.push(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const subfolder = (name: string) => fs.mkdirSync(join(root, name), { recursive: true })!;
  const [folder, home] = [subfolder('project'), subfolder('home')];

  const bin = linkSystemPrograms(subfolder('bin'));
  const env: Record<string, string> = {
    HOME: home,
    PATH: bin,
    TMPDIR: subfolder('tmp'),
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
  };

  /** Installs a CLI, with a mock API of its own. */
  async function install(another: Agent, itsScript: Script) {
    const api = await startApi(itsScript, another);
    writeFiles(home, another.files?.(api.url) ?? {});
    Object.assign(env, another.env(api.url));
    const { name, program = `.bin/${name}` } = another;
    fs.symlinkSync(join(installFolder(), 'node_modules', program), join(bin, basename(program)));
    return api;
  }
  const api = await install(agent, script(folder));

  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: folder, env, encoding: 'utf8' }).trim();
  writeFiles(home, { '.gitconfig': '[user]\nname = Tester\nemail = tester@example.invalid\n' });
  git('init', '--quiet');
  git('commit', '--quiet', '--allow-empty', '--message=Start');

  /** Runs a workflow of one stage on the agent, and returns the receipt. */
  function run(stage: object, prompt = 'Add a greeting', more: object = {}, flags: string[] = []) {
    const stages = [{ id: 'work', cli: agent.name, model: agent.model, ...stage }];
    const config = { tools: { spare: SPARE }, workflows: { default: { stages } }, ...more };
    writeFiles(folder, { 'cli-router.yaml': JSON.stringify(config) });
    return command(['run', '--prompt-file', '-', ...flags], prompt);
  }

  /** Runs any command of the router's, and returns the receipt. */
  async function command(args: string[], stdin = '') {
    const [program, ...first] = [...(isRoot ? [] : AS_ANOTHER_USER), process.execPath, ROUTER];
    const router = spawn(program!, [...first, ...args, '--json', '--quiet'], {
      cwd: folder,
      env,
    });
    cleanUps.push(() => router.kill());
    router.stdin.end(stdin);
    const outputs = [text(router.stdout), text(router.stderr)] as const;
    const [stdout, stderr] = await Promise.all([...outputs, once(router, 'exit')]);
    if (stdout === '') throw new Error(`The router printed no receipt:\n${stderr}`);
    return JSON.parse(stdout);
  }

  function read(path: string): string | undefined {
    const file = join(folder, path);
    return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
  }

  return { api, folder, home, env, install, git, run, command, read };
}

export function cleanUpAfter(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

/** A mock API that lasts as long as the test. */
export async function startApi(script: Script, { model }: Agent) {
  const api = await startModelApi(script, model);
  cleanUps.push(api.stop);
  return api;
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), content);
  }
}

/** The answer of an attempt in a receipt. */
export function answerOf(attempt: { artifacts: { extracted: string } }): string {
  return fs.readFileSync(attempt.artifacts.extracted, 'utf8').trim();
}

function linkSystemPrograms(bin: string): string {
  for (const program of SYSTEM_PROGRAMS) {
    const path = execFileSync('sh', ['-c', 'command -v "$1"', 'sh', program], { encoding: 'utf8' });
    fs.symlinkSync(path.trim(), join(bin, program));
  }
  fs.symlinkSync(process.execPath, join(bin, 'node'));
  return bin;
}
