import path from 'node:path';
import { PassThrough } from 'node:stream';
import { serveMcp } from '@cli-router/server';
import { afterEach, describe, expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CLI } from '../../../scripts/scratch-project.mjs';
import { claudeResult, FOREVER, isAlive, LIMIT, p, until } from '../../../test/support/project.js';

const clients: Client[] = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function connect(transport) {
  const client = new Client({ name: 'test', version: '1' });
  clients.push(client);
  await client.connect(transport);
  const call = async (name: string, input = {}) => {
    const { structuredContent, content, isError } = await client.callTool({
      name,
      arguments: input,
    });
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return { ...structuredContent, isError };
  };
  const finish = async (result) =>
    result.status === 'running' ? finish(await call('wait', { run_id: result.run_id })) : result;
  return { client, call, finish };
}

const command = (...flags: string[]) =>
  connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp', ...flags],
      cwd: p.cwd,
      env: p.env,
    }),
  );

test('ask falls back, and a read-only server has no delegate', async () => {
  p.agent('claude', LIMIT);
  p.configure({ b: p.agent('b') }, [{ id: 's' }], {
    cli: 'claude',
    defaults: { fallback_tools: ['b'] },
  });
  const { client, call, finish } = await command('--read-only');
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'ask',
    'wait',
    'stop',
    'providers',
  ]);
  await expect(call('delegate', { prompt: 'x' })).rejects.toThrow("no tool 'delegate'");
  expect(await finish(await call('ask', { prompt: 'Why?' }))).toMatchObject({
    outcome: 'answered',
    answer: 'b answer',
    tool: 'b',
    isError: false,
  });
  expect(await call('providers')).toMatchObject({
    providers: [{ name: 'claude' }],
    tools: expect.arrayContaining(['b']),
  });
});

test('bad input is an error that the model can read, and starts nothing', async () => {
  p.agent('claude', { out: claudeResult() });
  p.agent('hermes');
  const { call } = await command();
  for (const [name, input, words] of [
    ['ask', { prompt: ' ' }, 'must not be empty'],
    ['ask', { prompt: 'x', command: 'sh' }, 'command'],
    ['ask', { prompt: 'x', cli: 'gemini' }, 'gemini'],
    ['ask', { prompt: 'x', cli: 'hermes' }, 'no read-only mode'],
    ['delegate', { prompt: 'x' }, 'git'],
    ['wait', { run_id: '../..' }, 'No run matches'],
  ] as const) {
    expect(await call(name, input)).toEqual({
      isError: true,
      error: expect.stringContaining(words),
    });
  }
  expect(p.calls()).toEqual([]);
});

test('delegate runs once however often it is called, outlives the server, and leaves the checkout', async () => {
  p.oneStage({
    acts: [{ write: { made: 'x' }, out: 'Made it.', until: 'go' }],
    stage: { checks: ['cat made'] },
  });
  p.commitAll();
  const servers = [await command(), await command()];
  const results = await Promise.all(
    [...servers, ...servers].map(({ call }) => call('delegate', { prompt: ' Make it\n' })),
  );
  expect(new Set(results.map(({ run_id }) => run_id)).size).toBe(1);
  await Promise.all(servers.map(({ client }) => client.close()));

  p.open('go');
  const result = await (await command()).finish(results[0]);
  expect(result).toMatchObject({
    outcome: 'verified',
    answer: 'Made it.',
    changed_files: ['made'],
    checks: [{ description: 'cat made', passed: true }],
    cautions: [{ code: 'cost_unknown' }],
  });
  expect(p.git('show', `${result.branch}:made`)).toBe('x');
  expect([p.calls().length, p.git('status', '--porcelain')]).toEqual([1, '']);
});

test('a slow ask says what it is doing, and can be stopped', async () => {
  p.configure({ a: p.agent('a', FOREVER) }, [{ id: 's' }], { cli: 'a' });
  const [input, output] = [new PassThrough(), new PassThrough()];
  const routerFile = path.join(CLI, '../cli-router-detached.cjs');
  const served = serveMcp({ cwd: p.cwd, env: p.env, input, output, routerFile, waitSeconds: 1 });
  // This transport is only JSON lines over two streams, and so serves a client too.
  const { call, finish } = await connect(new StdioServerTransport(output, input));

  await call('ask', { prompt: 'Why?' });
  await until(() => p.calls().length === 1);
  const again = await call('ask', { prompt: 'Why?' });
  expect(again).toMatchObject({ status: 'running', doing: [{ stage_id: 'ask', tool: 'a' }] });
  const stopped = await finish(await call('stop', { run_id: again.run_id }));
  expect([stopped.status, p.calls().length, isAlive(p.calls()[0].pid)]).toEqual([
    'interrupted',
    1,
    false,
  ]);
  input.end();
  await served;
});

test('marks the tools that start or end agents as destructive', async () => {
  const { tools } = await (await command()).client.listTools();
  const marked = (hint) =>
    tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
  expect(marked('destructiveHint')).toEqual(['delegate', 'stop']);
  expect(marked('openWorldHint')).toEqual(['ask', 'delegate']);
});

test('an ask that is cancelled stops its agent', async () => {
  p.oneStage({ acts: [FOREVER] });
  const { client } = await command();
  const cancel = new AbortController();
  const input = { name: 'ask', arguments: { prompt: 'Why?', cli: 'a' } };
  const asked = client.callTool(input, undefined, { signal: cancel.signal });
  await until(() => p.calls().length > 0);
  cancel.abort();
  await expect(asked).rejects.toThrow();
  await until(() => p.manifest.status === 'interrupted');
  expect(isAlive(p.calls()[0].pid)).toBe(false);
});

test('an agent that the router started cannot delegate, even with no environment', async () => {
  const call = {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'delegate', arguments: { prompt: 'Again' } },
  };
  p.write('call', `${JSON.stringify(call)}\n`);
  const feed = '{ cat call; until [ -s reply ]; do sleep 0.1; done; }';
  p.oneStage({
    acts: [
      {
        sh: `${feed} | /usr/bin/env -i PATH="$PATH" HOME="$HOME" CLI_ROUTER_SANDBOX=off node '${CLI}' mcp > reply`,
        out: 'done',
      },
      {},
    ],
  });
  p.commitAll();
  await p.run(['run', 'x']);
  expect(JSON.parse(p.read('reply')).result).toMatchObject({
    isError: true,
    structuredContent: { error: expect.stringContaining('CLI-Router started you') },
  });
  expect(p.runs()).toHaveLength(1);
});

describe('--print-config', () => {
  test('gives a command or the text for a file, with the flags of the server', async () => {
    p.install('cli-router', '');
    expect((await p.run(['mcp', '--print-config', 'claude', '--read-only'])).stdout).toBe(
      'claude mcp add --scope user cli-router -- cli-router mcp --read-only\n',
    );
    expect((await p.run(['mcp', '--print-config', 'codex'])).stdout).toMatch(
      /^\[mcp_servers.cli-router]\ncommand = "cli-router"\nargs = \["mcp"]\nenv_vars = .*ANTHROPIC_API_KEY.*\nrequired = true\n/,
    );
  });

  test('names the CLIs that it knows', async () => {
    expect(await p.json(['mcp', '--print-config', 'constructor'])).toMatchObject({
      exit_code: 2,
      error: expect.stringContaining('claude, codex'),
    });
  });
});
