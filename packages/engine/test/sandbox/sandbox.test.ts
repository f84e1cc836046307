import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { beforeEach, expect, test } from '@jest/globals';
import {
  describeConfined,
  describeInBubblewrap,
  sandbox,
} from '../../../../test/support/sandbox.js';
import { listProcesses } from '../../src/tree/process-table.js';
import { node, setUp, until } from '../harness.js';

const { folder, capture, run } = setUp();
let root;
const at = (name) => path.join(root, name);
const read = (name) => fs.readFileSync(at(name), 'utf8');

beforeEach(() => {
  root = fs.mkdtempSync(path.join(folder, 'c'));
  for (const name of ['work/.git/hooks', 'keys/public'])
    fs.mkdirSync(at(name), { recursive: true });
  for (const name of ['mine', 'token', 'keys/id', 'keys/public/id'])
    fs.writeFileSync(at(name), name);
});

function confined(rules = {}, rest = {}) {
  const all = Object.entries({ work: 'write', ...rules });
  const policy = { rules: all.map(([name, access]) => ({ path: at(name), access })) };
  const env = { PATH: '/usr/bin:/bin', HOME: root };
  return { cwd: at('work'), env, confinement: { sandbox, policy }, ...rest };
}

async function shell(script, rules?) {
  const result = await capture(['/bin/sh', '-c', script], confined(rules));
  return { ...result, stdout: String(result.stdout) };
}

describeConfined('a confined process', () => {
  test('writes only where a rule lets it', async () => {
    await shell('echo a > made; echo b > ../mine; mkdir ../new; chmod 777 ../mine');
    expect([read('work/made'), read('mine'), fs.existsSync(at('new'))]).toEqual([
      'a\n',
      'mine',
      false,
    ]);
    expect(fs.statSync(at('mine')).mode & 0o111).toBe(0);
  });

  test('cannot write through a link that leads out', async () => {
    await shell('ln -s ../mine soft; echo b > soft; ln ../mine hard && echo b > hard');
    expect(read('mine')).toBe('mine');
  });

  test('sees nothing of a hidden file or folder, but what a deeper rule shows', async () => {
    const rules = { token: 'hide', keys: 'hide', 'keys/public': 'read', absent: 'hide' };
    const { stdout } = await shell('cat ../token ../keys/id; cat ../keys/public/id', rules);
    expect([stdout, fs.existsSync(at('absent'))]).toEqual(['keys/public/id', false]);
  });

  test('sees nothing of a hidden folder that is a link', async () => {
    fs.symlinkSync(at('keys'), at('link'));
    expect((await shell('cat ../link/id ../keys/id', { link: 'hide' })).stdout).toBe('');
  });

  test('cannot swap the folder that holds a protected one', async () => {
    const script =
      'mv .git old; mkdir -p .git/hooks; echo x > .git/hooks/post-merge; echo y > .git/index';
    await shell(script, { 'work/.git/hooks': 'read' });
    expect([fs.readdirSync(at('work/.git/hooks')), read('work/.git/index')]).toEqual([[], 'y\n']);
  });

  test('reaches a socket only if it is not hidden', async () => {
    const server = net.createServer((socket) => socket.end()).listen(at('keys/s'));
    await once(server, 'listening');
    const connect = node(`net.connect('../keys/s').resume()`);
    const codes = [];
    for (const rules of [{}, { keys: 'hide' }, { 'keys/s': 'hide' }]) {
      codes.push((await run(connect, confined(rules))).exitCode);
    }
    server.close();
    expect(codes).toEqual([0, 1, 1]);
  });

  test('gets SIGTERM once, and the time to clean up', async () => {
    const stop = new AbortController();
    const script = `process.on('SIGTERM', () => setTimeout(() => { fs.appendFileSync('cleaned', 'x'); process.exit() }, 300));
      console.log('ready'); setInterval(() => {}, 1000)`;
    const rest = { signal: stop.signal, onOutput: () => stop.abort() };
    expect(await run(node(script), confined({}, rest))).toMatchObject({ ending: 'aborted' });
    expect(read('work/cleaned')).toBe('x');
  });

  test('keeps its own exit code', async () => {
    expect(await shell('exit 7')).toMatchObject({ ending: 'exited', exitCode: 7 });
  });

  test('is not found if its program is missing', async () => {
    expect(await run(['no-such-program'], confined())).toMatchObject({ ending: 'not_found' });
  });
});

describeInBubblewrap('in bubblewrap', () => {
  test('a private folder is empty and writable, and the real one is untouched', async () => {
    const { stdout } = await shell('echo x > ../keys/new; ls ../keys', { keys: 'private' });
    expect([stdout, fs.existsSync(at('keys/new'))]).toEqual(['new\n', false]);
  });

  test('a link in a hidden folder still leads to what a rule shows', async () => {
    fs.symlinkSync(at('mine'), at('keys/link'));
    const { stdout } = await shell('cat ../keys/link', { keys: 'hide', 'keys/link': 'read' });
    expect(stdout).toBe('mine');
  });

  test('a daemon that drops its group and its environment is ended', async () => {
    const script = `setsid env -i ONLY=${root} sh -c ': > started; sleep 60' >/dev/null 2>&1 </dev/null &
      until test -e started; do sleep 0.02; done`;
    await shell(script);
    await until(
      () => !listProcesses().some(({ environment }) => environment.includes(`ONLY=${root}`)),
    );
    expect(fs.existsSync(at('work/started'))).toBe(true);
  });

  test("a program that is hidden is the sandbox's failure", async () => {
    fs.writeFileSync(at('keys/tool'), '#!/bin/sh\n', { mode: 0o755 });
    expect(await run([at('keys/tool')], confined({ keys: 'hide' }))).toMatchObject({
      ending: 'sandbox_failed',
      detail: expect.stringContaining(at('keys/tool')),
    });
  });
});
