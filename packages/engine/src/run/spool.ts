import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import type { ProcessRequest } from '../types.js';
import type { OnData, Transport } from './transport.js';

const CHUNK_BYTES = 64 * 1024;

/**
 * Nameless files in place of pipes, for a process that must outlive the router: its first write to
 * a dead router's pipe would kill it. The output is delivered when it has exited.
 *
 * `undefined` if there is no temporary folder to write in, or the input is still to come.
 */
export function createSpool({ env, stdin }: ProcessRequest, name: string): Transport | undefined {
  const data = typeof stdin === 'object' ? stdin.data : '';
  if (data instanceof Readable) return undefined;
  const descriptors: number[] = [];
  const closeAll = (): void => descriptors.forEach((descriptor) => closeSync(descriptor));
  const create = (content: string | Buffer = ''): number => {
    const file = path.join(env.TMPDIR ?? '/tmp', `${name}${descriptors.length}`);
    const descriptor = openSync(file, 'wx+', 0o600);
    descriptors.push(descriptor);
    unlinkSync(file);
    // Writing at a given position leaves the offset, which the child shares, at the start.
    const bytes = Buffer.from(content);
    for (let done = 0; done < bytes.length;) {
      done += writeSync(descriptor, bytes, done, bytes.length - done, done);
    }
    return descriptor;
  };

  try {
    const input = typeof stdin === 'object' ? create(data) : stdin;
    const stdout = create();
    const stderr = create();
    let deliver: OnData | undefined;
    return {
      stdio: [input === 'closed' ? 'ignore' : input, stdout, stderr],
      connect(_child, onData) {
        deliver = onData;
      },
      linger: () => Promise.resolve(),
      close() {
        for (const chunk of chunksOf(stdout)) deliver?.('stdout', chunk);
        for (const chunk of chunksOf(stderr)) deliver?.('stderr', chunk);
        closeAll();
        return Promise.resolve();
      },
    };
  } catch {
    closeAll();
    return undefined;
  }
}

function* chunksOf(descriptor: number): Generator<Buffer> {
  for (let position = 0; ;) {
    const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    const length = readSync(descriptor, buffer, { position });
    if (length === 0) return;
    position += length;
    yield buffer.subarray(0, length);
  }
}
