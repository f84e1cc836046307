import { EventEmitter, once } from 'node:events';
import { eitherSignal } from '@cli-router/core/internal';
import type { Host } from '../options/host.js';
import type { Receipt } from '../records/receipt.js';
import type { RunEvent } from '../state/events.js';

/** A run that this process is driving. */
export interface RunHandle {
  readonly id: string;
  /** From the first on, however late it is read. It ends with the run, and throws if `result` does. */
  readonly events: AsyncIterable<RunEvent>;
  /** A stage that fails is reported in the receipt. It rejects if the run is refused after all. */
  readonly result: Promise<Receipt>;
  /** Ends the run as Ctrl+C would, and resolves once its agents are gone. */
  readonly stop: () => Promise<Receipt>;
}

type Controls = Required<Pick<Host, 'signal' | 'onEvent'>>;

/** `begin` starts the run with these in place of the host's own. */
export function createHandle(
  host: Pick<Host, 'signal' | 'onEvent'>,
  begin: (controls: Controls) => Pick<RunHandle, 'id' | 'result'>,
): RunHandle {
  const stop = new AbortController();
  const news = new EventEmitter();
  const seen: RunEvent[] = [];
  const { id, result } = begin({
    signal: eitherSignal(stop.signal, host.signal),
    onEvent: (event) => {
      seen.push(event);
      news.emit('news');
      host.onEvent?.(event);
    },
  });
  let isOver = false;
  const end = (): void => {
    isOver = true;
    news.emit('news');
  };
  result.then(end, end);

  async function* events(): AsyncGenerator<RunEvent> {
    for (let next = 0; next < seen.length || !isOver;) {
      const event = seen[next];
      if (event) yield event;
      else await once(news, 'news');
      if (event) next++;
    }
    await result;
  }
  return {
    id,
    result,
    events: { [Symbol.asyncIterator]: events },
    stop: () => {
      stop.abort();
      return result;
    },
  };
}
