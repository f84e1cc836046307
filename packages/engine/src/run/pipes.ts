import type { ChildProcess } from 'node:child_process';
import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import { Readable, type Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ProcessRequest } from '../types.js';
import type { Fifo } from './fifos.js';
import type { Transport } from './transport.js';

/** Enough for a `tee` behind the process to pass on its last lines. */
const LINGER_MS = 100;
/** A turn of the event loop reads up to 2 MB of each pipe, which is far more than a pipe holds. */
const DRAINING_TURNS = 3;

/** Output comes through `fifos` if there are any, else through Node's own pipes. */
export function createPipes(
  stdin: ProcessRequest['stdin'],
  fifos: readonly Fifo[] = [],
): Transport {
  const readers = fifos.map(
    ({ reader: fd }) => new Socket({ fd, readable: true, writable: false }),
  );
  const writers = fifos.map(({ writer }) => writer);
  const closeWriters = (): void => writers.splice(0).forEach((writer) => closeSync(writer));
  const open = new Set<Readable>();
  let child: ChildProcess | undefined;
  let onAllEnded: (() => void) | undefined;

  return {
    stdio: [
      stdin === 'inherit' ? stdin : stdin === 'closed' ? 'ignore' : 'pipe',
      writers[0] ?? 'pipe',
      writers[1] ?? 'pipe',
    ],

    connect(started, onData) {
      child = started;
      closeWriters();
      if (typeof stdin === 'object' && child.stdin) send(stdin.data, child.stdin);
      for (const [index, name] of (['stdout', 'stderr'] as const).entries()) {
        const stream = readers[index] ?? child[name];
        if (!stream) continue;
        open.add(stream);
        stream
          .on('data', (chunk: Buffer) => onData(name, chunk))
          .on('error', () => undefined)
          .on('close', () => {
            open.delete(stream);
            if (open.size === 0) onAllEnded?.();
          });
      }
    },

    async linger() {
      if (open.size === 0) return;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, LINGER_MS);
        onAllEnded = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    },

    async close() {
      closeWriters();
      for (let turn = 0; open.size > 0 && turn < DRAINING_TURNS; turn += 1) await nextTurn();
      for (const stream of [...readers, ...(child?.stdio ?? [])]) stream?.destroy();
      for (const { release } of fifos) release(open.size === 0);
    },
  };
}

function send(data: string | Buffer | Readable, input: Writable): void {
  // A tool is free not to read its input, which shows here as EPIPE.
  input.on('error', () => undefined);
  if (data instanceof Readable) data.on('error', () => input.end()).pipe(input);
  else input.end(data);
}
