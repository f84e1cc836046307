import { PassThrough } from 'node:stream';
import { expect, test } from '@jest/globals';
import { createRedactor } from '../../src/internal.js';
import { node, setUp } from '../harness.js';

const { run } = setUp();
const ECHO = node('process.stdin.pipe(process.stdout)');

test('a stream on stdin can reply to the redacted output, and its end closes stdin', async () => {
  const data = new PassThrough();
  const replies = ['the hunter2\n'];
  let heard = '';
  data.write('first\n');
  const result = await run(ECHO, {
    stdin: { data },
    redactor: createRedactor([{ name: 'KEY', value: 'hunter2' }]),
    onOutput: (_stream, chunk) => {
      heard += chunk;
      if (replies.length > 0) data.write(replies.pop());
      else data.end();
    },
  });
  expect(result).toMatchObject({ ending: 'exited', exitCode: 0 });
  expect(heard).toBe('first\nthe [REDACTED:KEY]\n');
});

test('a process may exit while the stream is open, and later writes do no harm', async () => {
  const data = new PassThrough();
  expect(await run(node('process.exit(3)'), { stdin: { data } })).toMatchObject({ exitCode: 3 });
  data.end('too late');
});

test('a stream that fails closes stdin', async () => {
  const data = new PassThrough();
  data.write('first\n');
  const onOutput = () => data.destroy(new Error('broken'));
  expect(await run(ECHO, { stdin: { data }, onOutput })).toMatchObject({ ending: 'exited' });
});

test('onStop comes before what the process says to being stopped, and not for its own exit', async () => {
  const seen: string[] = [];
  const stop = new AbortController();
  const onStop = () => seen.push('stop');
  const polite = `process.on('SIGTERM', () => process.stdout.write('bye', () => process.exit(0)));
    process.stdout.write('hi'); process.stdin.resume();`;
  await run(node(polite), {
    stdin: { data: new PassThrough() },
    signal: stop.signal,
    onStop,
    onOutput: (_stream, chunk) => {
      seen.push(String(chunk));
      stop.abort();
    },
  });
  await run(node(''), { onStop });
  expect(seen).toEqual(['hi', 'stop', 'bye']);
});
