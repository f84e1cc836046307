import type { ChildProcess } from 'node:child_process';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ProcessRequest } from '../types.js';
import type { Transport } from './transport.js';

/** Enough for a `tee` behind the process to pass on its last lines. */
const LINGER_MS = 100;
/** A turn of the event loop reads up to 2 MB of each pipe, which is far more than a pipe holds. */
const DRAINING_TURNS = 3;

export function createPipes(stdin: ProcessRequest['stdin']): Transport {
  let child: ChildProcess | undefined;
  let open = 0;
  let onAllClosed: (() => void) | undefined;

  return {
    stdio: [stdin === 'inherit' ? stdin : stdin === 'closed' ? 'ignore' : 'pipe', 'pipe', 'pipe'],

    connect(started, onData) {
      child = started;
      // A tool is free not to read its input, which shows here as EPIPE.
      if (typeof stdin === 'object') child.stdin?.on('error', () => undefined).end(stdin.data);
      for (const name of ['stdout', 'stderr'] as const) {
        open += 1;
        child[name]
          ?.on('data', (chunk: Buffer) => onData(name, chunk))
          .on('error', () => undefined)
          .on('close', () => {
            open -= 1;
            if (open === 0) onAllClosed?.();
          });
      }
    },

    async linger() {
      if (open === 0) return;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, LINGER_MS);
        onAllClosed = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    },

    async close() {
      for (let turn = 0; open > 0 && turn < DRAINING_TURNS; turn += 1) await nextTurn();
      for (const stream of child?.stdio ?? []) stream?.destroy();
    },
  };
}
