import type { ChildProcess, StdioOptions } from 'node:child_process';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ProcessRequest } from '../types.js';
import type { Fifo } from './fifos.js';
import type { StreamName } from './output.js';

export type OnData = (name: StreamName, chunk: Buffer) => void;

/** How bytes get to and from one process. */
export interface Transport {
  readonly stdio: StdioOptions;
  connect(child: ChildProcess, onData: OnData): void;
  /** Waits briefly after the exit, for output that a helper such as `tee` is still passing on. */
  linger(): Promise<void>;
  /** Delivers what has been written so far, without waiting for more, and closes the descriptors. */
  close(): Promise<void>;
}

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
