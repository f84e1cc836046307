import { execFile } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { agents, codex, type Agent } from './harness/agents.js';
import { createProject, writeFiles } from './harness/project.js';

const claude = agents.find(({ name }) => name === 'claude')!;
const QUESTION = 'What is the answer?';

/** A project of `asker`'s, whose model asks `asked` once, and in which `asked` is installed too. */
async function setUp(asker: Agent, tool: string, asked: Agent) {
  const input = { prompt: QUESTION, cli: asked.name, model: asked.model };
  const project = await createProject(asker, () => [
    { call: { name: tool, input } },
    { text: 'Done.' },
  ]);
  const other = await createProject(asked, () => [{ text: 'Forty-two.' }]);
  writeFiles(project.home, asked.files?.(other.api.url) ?? {});
  fs.symlinkSync(join(other.env.PATH!, asked.name), join(project.env.PATH!, asked.name));
  const env = { ...project.env, ...asked.env(other.api.url) };

  const exec = ([program, ...args]: string[]) => {
    const running = promisify(execFile)(program!, args, { cwd: project.folder, env });
    running.child.stdin?.end();
    return running;
  };
  const { registration } = await project.command(['mcp', '--print-config', asker.name]);
  const expectAnswered = () => {
    expect(JSON.stringify(other.api.requests)).toContain(QUESTION);
    expect(JSON.stringify(project.api.requests.at(-1)!.messages)).toContain('Forty-two.');
  };
  return { ...project, exec, registration, expectAnswered };
}

test('claude asks codex', async () => {
  const { exec, registration, expectAnswered } = await setUp(claude, 'mcp__cli-router__ask', codex);
  await exec(registration.command);
  await exec(['claude', '-p', 'Ask codex', '--allowedTools=mcp__cli-router']);
  expectAnswered();
});

test('codex asks claude', async () => {
  const { api, home, exec, registration, expectAnswered } = await setUp(codex, 'ask', claude);
  const proxy = await addingNamespace(api.url);
  try {
    const settings = codex.files!(proxy.url)['.codex/config.toml'];
    writeFiles(home, { '.codex/config.toml': `${settings}\n${registration.text}\n` });
    await exec([
      'codex',
      'exec',
      '-c',
      'approval_policy=never',
      '--model',
      codex.model,
      'Ask claude',
    ]);
  } finally {
    proxy.close();
  }
  expectAnswered();
});

/** Codex wants the server's name in a field of the call that aimock cannot send. */
async function addingNamespace(target: string) {
  const server = createServer(async (request, response) => {
    const { method, url } = request;
    const body = method === 'POST' ? await buffer(request) : undefined;
    const reply = await fetch(target + url, {
      method,
      body,
      headers: { 'content-type': 'application/json' },
    });
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') ?? '' });
    response.end(
      (await reply.text()).replaceAll('"name":"ask"', '"namespace":"mcp__cli_router",$&'),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}
