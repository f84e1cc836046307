import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { startServer } from '@cli-router/server';
import { beforeEach, expect, test } from '@jest/globals';
import { isAlive, p, until } from '../../../test/support/project.js';
import { ASKS, failsUntilMended, project, serve, task } from './served.js';

beforeEach(project);

test('tasks follow their routes and dependencies, and can be merged once it is stopped', async () => {
  const { call, reaches, ended } = await serve();
  const one = task('one', 'touch one');
  const statuses = [];
  for (const body of [
    one,
    one,
    { ...one, title: 'Other' },
    task('two', 'mv one two', { cli: 'b', depends_on: ['one'] }),
  ])
    statuses.push((await call('/tasks', body)).status);
  expect(statuses).toEqual([201, 200, 409, 201]);
  const two = await reaches('two', 'landed');
  expect([p.order, two.route]).toEqual(['a b', { cli: 'b' }]);
  const { schemas } = (await call('/openapi.json')).body.components;
  expect(Object.keys(two).sort()).toEqual(schemas.Task.required.sort());
  expect(fs.statSync(p.path('.cli-router/server.json')).mode & 0o077).toBe(0);
  expect(p.git('status', '--porcelain')).toBe('');
  expect((await p.run(['report'])).stdout).toContain('2 of 2 tasks landed so far');
  await p.run(['stop']);
  await ended;
  expect([
    p.exists('.cli-router/server.json'),
    (await p.run(['merge'])).code,
    p.exists('two'),
  ]).toEqual([false, 0, true]);
});

test('refuses bad requests, and queues nothing', async () => {
  const { call } = await serve();
  const cases = [
    [{ title: 'x', checks: ['touch oops'] }, 422, "Unknown key 'checks'"],
    [{}, 422, "'title' is missing"],
    [{ title: ' ' }, 422, "'title' must not be empty"],
    [{ title: 'x', depends_on: 'one' }, 422, 'list of ids'],
    [{ title: 'x', depends_on: ['nobody'] }, 422, 'nobody'],
    [{ title: 'x', cli: 'gemini' }, 422, 'gemini'],
    [{ title: 'x', workflow: 'none' }, 422, 'none'],
    [{ title: 'x', id: '../x' }, 422, 'An id is'],
    [Buffer.from('{"title": "caf\xe9"}', 'latin1'), 400, 'UTF-8'],
    ['\ufeff{}', 422, "'title' is missing"],
    [[], 422, 'JSON object'],
    ['{"title": ', 400, 'not JSON'],
  ];
  for (const [body, status, words] of cases)
    expect(await call('/tasks', body)).toMatchObject({
      status,
      body: { error: expect.stringContaining(words) },
    });
  const big = { title: 'x', description: 'x'.repeat(1_100_000) };
  for (const headers of [{}, { 'Transfer-Encoding': 'chunked' }])
    expect((await call('/tasks', big, headers)).status).toBe(413);
  expect([
    (await call('/tasks/x')).status,
    (await call('/tasks/x/retry', '')).status,
    (await call('/x')).status,
  ]).toEqual([404, 404, 404]);
  expect((await call('/tasks')).body).toEqual({ tasks: [] });
});

test('every route but /health needs the token, and none takes a foreign Host or Origin', async () => {
  const { call, url, token } = await serve();
  const { paths } = (await call('/openapi.json')).body;
  for (const [route, { post }] of Object.entries(paths)) {
    const status = async (headers) =>
      (await call(route.replace('{id}', 'x'), post && {}, headers)).status;
    for (const Authorization of ['', 'Bearer wrong', token])
      expect(await status({ Authorization })).toBe(route === '/health' ? 200 : 401);
    for (const headers of [
      { Host: 'example.com' },
      { Host: 'localhost.example.com' },
      { Origin: 'null' },
      { Origin: 'http://127.0.0.1:1' },
    ])
      expect(await status(headers)).toBe(403);
  }
  const none = { Authorization: '' };
  expect((await call(`/tasks?token=${token}`, undefined, none)).status).toBe(401);
  // A browser would send a cookie to every other server on this host.
  const page = await call(`/?token=${token}`, undefined, none);
  expect([page.status, page.headers['set-cookie']]).toEqual([200, undefined]);
  const frame = await call('/', undefined, { ...none, Accept: 'text/html' });
  expect([page.body.includes(token), frame.body.includes(token)]).toEqual([true, false]);
  const [, key] = /"\/report\?key=([^"]+)/.exec((await call('/page')).body.regions.top.html);
  const statusOf = async (route) => (await call(route, undefined, none)).status;
  expect(
    await Promise.all([`/report?key=${key}`, `/tasks?key=${key}`, `/?token=${key}`].map(statusOf)),
  ).toEqual([200, 401, 401]);
  expect((await call('/tasks', undefined, { Origin: url })).status).toBe(200);
  expect(
    (await call('/tasks', undefined, { Host: 'localhost:9', Origin: 'http://localhost:9' })).status,
  ).toBe(200);
});

test('a question is answered, and a running task is cancelled with its agent', async () => {
  const { call, reaches } = await serve();
  await call('/tasks', ASKS);
  expect((await reaches('asks', 'needs_answer')).question).toBe('Which database?');
  expect((await call('/tasks/asks/answer', { text: '' })).status).toBe(422);
  expect((await call('/tasks/asks/answer', { text: 'SQLite 3' })).status).toBe(200);
  await reaches('asks', 'landed');
  expect((await call('/tasks/asks/cancel', '')).status).toBe(409);
  await call('/tasks', task('slow', 'sleep 600'));
  await until(() => p.calls().length === 3);
  expect((await call('/tasks/slow/cancel', '')).body.state).toBe('skipped');
  await until(() => !isAlive(p.calls()[2].pid));
});

test('failures pause the queue and not the server, until a retry', async () => {
  const { call, reaches } = await serve('--max-failures', '1');
  await call('/tasks', failsUntilMended('one'));
  await reaches('one', 'failed');
  expect((await call('/tasks', task('two', 'touch two'))).body.state).toBe('pending');
  expect((await p.run(['report'])).stdout).toContain('failed in a row');
  p.open('mended');
  await call('/tasks/one/retry', '');
  await reaches('two', 'landed');
});

test('after a kill, it has every task, and events go on from Last-Event-ID', async () => {
  const first = await serve();
  for (const id of ['one', 'two']) await first.call('/tasks', task(id, `touch ${id}`));
  first.child.kill('SIGKILL');
  await first.ended;
  const { open } = await serve();
  const stream = await open('/events', undefined, { 'Last-Event-ID': '2' });
  const [ids, landed] = [[], []];
  for await (const line of createInterface({ input: stream })) {
    if (line.startsWith('id: ')) ids.push(Number(line.slice(4)));
    const entry = line.startsWith('data: ') && JSON.parse(line.slice(6));
    if (entry.state === 'landed' && landed.push(entry.task) === 2) break;
  }
  stream.destroy();
  expect([ids, landed]).toEqual([ids.map((_, at) => at + 3), ['one', 'two']]);
});

test('with --detach it prints its link, and serves until it is stopped', async () => {
  const { stderr } = await p.run(['serve', '--detach']);
  try {
    const { origin, searchParams } = new URL(/Live page: (.*)/.exec(stderr)[1]);
    const headers = { Authorization: `Bearer ${searchParams.get('token')}` };
    expect((await (await fetch(`${origin}/page`, { headers })).json()).title).toContain(
      'No task has come yet',
    );
  } finally {
    await p.run(['stop']);
  }
  await until(() => !p.exists('.cli-router/server.json'));
});

test('a second server and a taken port are refused, and the first is left as it is', async () => {
  const { url, backlog, result } = await startServer(await p.host());
  const address = p.read('.cli-router/server.json');
  expect((await p.json(['serve', '--port', new URL(url).port])).error).toMatch(
    /Port \d+ is in use/,
  );
  expect((await p.json(['serve'])).exit_code).toBe(2);
  expect(p.read('.cli-router/server.json')).toBe(address);
  backlog.stop();
  expect((await result).tasks).toEqual([]);
});
