import fs from 'node:fs';
import { followJob, journalReader, lock } from '@cli-router/store/internal';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';

const FILE = 'job/journal.jsonl';
const hold = () => lock(p.path('job'), { runId: 'job', resources: ['run'] });
const add = (text) => fs.appendFileSync(p.path(FILE), text);
const follow = (signal?) => followJob(p.path('job'), journalReader(p.path('job')), signal);

test('gives old entries, new ones, and the last that the router left', async () => {
  const { release } = await hold();
  add('{"type":"old"}\n');
  const seen = [];
  for await (const { type } of follow()) {
    seen.push(type);
    if (type === 'old') add('{"type":"new"}\n');
    if (type !== 'new') continue;
    add('{"type":"last"}\n');
    release();
  }
  expect(seen).toEqual(['old', 'new', 'last']);
});

test('waits for the rest of a line', async () => {
  await hold();
  add('{"type":"a"}\n{"type":');
  const entries = follow();
  await entries.next();
  add('"b"}\n');
  expect((await entries.next()).value).toEqual({ type: 'b' });
});

test('ends quietly when it is aborted', async () => {
  await hold();
  const stop = new AbortController();
  const next = follow(stop.signal).next();
  stop.abort();
  expect(await next).toMatchObject({ done: true });
});
