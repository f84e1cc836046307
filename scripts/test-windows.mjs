// Tries the built command on what differs on Windows. It needs only Node, so it runs under wine too.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from './scratch-project.mjs';

const HANGS = "require('fs').writeFileSync('pid', `${process.pid}`); setInterval(() => {}, 1000);";

/** A project whose one tool is `script` behind a shim. Its PATH holds only that and Node. */
function project(script, { tool, stage } = {}) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'cli-router-'));
  const [cwd, bin, home] = ['my project', 'bin', 'home'].map((name) => path.join(root, name));
  for (const folder of [cwd, bin, home]) fs.mkdirSync(folder);
  const file = (name) => path.join(cwd, name);
  fs.copyFileSync(process.execPath, path.join(bin, 'node.exe'));
  fs.writeFileSync(path.join(bin, 'agent.cjs'), script);
  fs.writeFileSync(path.join(bin, 'agent.cmd'), '@node "%~dp0agent.cjs" %*\r\n');
  const tools = { a: { command: ['agent', '{prompt}'], ...tool } };
  const stages = [{ id: 's', tool: 'a', input_template: '{user_prompt}', ...stage }];
  const config = { tools, workflows: { default: { stages } } };
  fs.writeFileSync(file('cli-router.yaml'), JSON.stringify(config));

  const { SystemRoot, ComSpec } = process.env;
  const env = {
    PATH: bin,
    HOME: home,
    USERPROFILE: home,
    TEMP: root,
    SystemRoot,
    ComSpec,
    CLI_ROUTER_SANDBOX: 'off',
  };
  const start = (...args) => {
    const output = path.join(root, 'stdout');
    const stdio = ['ignore', fs.openSync(output, 'w'), 'ignore'];
    const child = spawn(process.execPath, [CLI, ...args, '--json'], { cwd, env, stdio });
    const receipt = once(child, 'exit').then(() =>
      JSON.parse(fs.readFileSync(output, 'utf8') || '{}'),
    );
    return { child, receipt };
  };
  const agentPid = async () => {
    await until(() => fs.existsSync(file('pid')) && fs.statSync(file('pid')).size > 0);
    return Number(fs.readFileSync(file('pid'), 'utf8'));
  };
  return { file, start, agentPid, run: (...args) => start(...args).receipt };
}

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 600, `Never came true: ${condition}`);
    await sleep(100);
  }
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('a prompt reaches an agent behind a shim as it was typed', async () => {
  const prompt = 'two\nlines & "quotes" %PATH% ^ | é';
  const { run } = project('process.stdout.write(process.argv[2])');
  const { exit_code, error, stages } = await run('run', prompt);
  assert.equal(exit_code, 0, error);
  assert.equal(fs.readFileSync(stages[0].artifacts.stdout, 'utf8'), prompt);
});

test("a check runs in cmd.exe, and its failure is the run's", async () => {
  for (const [check, code] of [
    ['node -e "process.exit(0)" && exit 0', 0],
    ['exit 3', 4],
  ]) {
    const { run } = project("console.log('done')", { stage: { checks: [check] } });
    assert.equal((await run('run', 'task')).exit_code, code);
  }
});

test('a program in the project is not taken for an installed one', async () => {
  const { file, run } = project("console.log('done')");
  for (const name of ['codex.cmd', 'agent.cmd']) fs.writeFileSync(file(name), '@echo x> ran\r\n');
  await run('doctor');
  assert.equal((await run('run', 'task')).exit_code, 0);
  assert.ok(!fs.existsSync(file('ran')));
});

test('an agent behind a shim ends with a killed router', async () => {
  const { start, agentPid } = project(HANGS);
  const { child } = start('run', 'task');
  const pid = await agentPid();
  child.kill('SIGKILL');
  await until(() => !isAlive(pid));
});

test('a timeout ends an agent', async () => {
  const { run, agentPid } = project(HANGS, { tool: { timeout_seconds: 10 } });
  assert.equal((await run('run', 'task')).exit_code, 124);
  const pid = await agentPid();
  await until(() => !isAlive(pid));
});

test('a detached run is seen, and stopped with its agent', async () => {
  const { run, agentPid } = project(HANGS);
  assert.equal((await run('run', 'task', '--detach')).exit_code, 0);
  const pid = await agentPid();
  assert.equal((await run('status')).live[0].stage_id, 's');
  assert.equal((await run('stop')).stopped, true);
  await until(() => !isAlive(pid));
  assert.equal((await run('wait')).exit_code, 130);
});
