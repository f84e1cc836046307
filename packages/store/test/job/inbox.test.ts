import fs from 'node:fs';
import { RouterError } from '@cli-router/core';
import { lock, openInbox, sendRequest, stopJob } from '@cli-router/store/internal';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';

const send = (request) => sendRequest(p.path('job'), request);

async function serve(onRequest?) {
  const { release } = await lock(p.path('job'), { runId: 'job', resources: ['run'] });
  const end = () => [close, release].forEach((step) => step());
  const close = openInbox(p.path('job'), { onStop: end, onRequest });
  return end;
}

test('each sender hears what became of its own request', async () => {
  let isTaken = false;
  const end = await serve(({ name }) => {
    if (isTaken) throw new RouterError('usage', 'Too late.');
    isTaken = true;
    return name;
  });
  const sent = await Promise.allSettled([send({ name: 'a' }), send({ name: 'a' })]);
  end();
  expect(sent.map((one) => one.value?.result ?? one.reason.message).sort()).toEqual([
    'Too late.',
    'a',
  ]);
  expect(fs.readdirSync(p.path('job'))).toEqual([]);
});

test('a request is not taken for done when the router leaves without answering', async () => {
  const end = await serve(() => new Promise(() => end()));
  expect(await send({})).toBeUndefined();
});

test('nothing is sent to a job that no router has', async () => {
  expect([await send({}), p.exists('job')]).toEqual([undefined, false]);
});

test('a stop returns once the router has let go', async () => {
  await serve();
  await stopJob(p.path('job'));
  expect(fs.readdirSync(p.path('job'))).toEqual([]);
});

test('a stop that was meant for an earlier router does not end this one', async () => {
  p.write('job/.stop', '');
  const end = await serve(() => 'still here');
  expect(await send({})).toEqual({ result: 'still here' });
  end();
});
