// What a backlog tells its user through `defaults.notify`, and when.
import path from 'node:path';
import { counted, formatMoment } from '@cli-router/core/internal';
import { listFolders } from '@cli-router/store/internal';
import {
  adviceLine,
  advise,
  Notifier,
  type RunEvent,
  type Step,
} from '@cli-router/workflow/internal';
import { warn } from '../records/open-backlog.js';
import type { BacklogReceipt } from '../records/receipt.js';
import type { TaskEnding } from '../state/entries.js';
import type { BacklogEntry } from '../state/fold.js';
import type { TaskState } from '../state/task-states.js';
import type { Uses } from './context.js';
import { backlogEnd } from './ending.js';

/** A shorter wait for a provider is over before the user could do anything about it. */
const LONG_WAIT_MS = 30 * 60_000;
const NEEDY: readonly TaskState[] = ['needs_answer', 'held', 'failed', 'no_change'];

type Context = Uses<
  'backlog' | 'options' | 'secrets' | 'supervisor' | 'signal' | 'spending' | 'limits' | 'isFed'
>;

export class Notices {
  readonly #context: Context;
  readonly #notifier: Notifier;
  /** The tools whose wait has been told, and that have not worked since. */
  readonly #awaited = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
    this.#notifier = new Notifier({ ...context, host: context.options }, (message) =>
      warn(context, message),
    );
    context.backlog.listen((entry) => this.#seeEntry(entry));
  }

  /** A task waits only when no route of its can work, so a long wait holds up the queue. */
  seeRunEvent(event: RunEvent): void {
    if (event.event === 'stage_finished' && event.failure_kind === null)
      this.#awaited.delete(event.tool);
    if (event.event !== 'waiting' || this.#awaited.has(event.tool)) return;
    if (Date.parse(event.until) - Date.now() < LONG_WAIT_MS) return;
    this.#awaited.add(event.tool);
    this.#notifier.send(
      `the queue waits for ${event.tool} until ${formatMoment(event.until)}`,
      'To see where it stands: cli-router status',
    );
  }

  /** Sends the last notice, and waits for all. A start that had nothing to do says nothing. */
  async finish({ tasks, error, stop_reason }: BacklogReceipt): Promise<void> {
    const started = this.#context.backlog.state.session?.started ?? new Set();
    const isCutShort = stop_reason !== 'finished' && stop_reason !== 'limit' && error !== null;
    if (started.size > 0 || isCutShort) {
      const tried = tasks.filter(({ id }) => started.has(id));
      const landed = tried.filter(({ state }) => state === 'landed' || state === 'merged');
      const needy = tasks.filter(({ state }) => NEEDY.includes(state));
      const unverified = landed.filter(({ outcome }) => outcome !== 'verified');
      const counts = [
        `${landed.length} of ${counted(tried.length, 'task')} landed`,
        ...(unverified.length > 0 ? [`${counted(unverified.length, 'is', 'are')} unverified`] : []),
        ...(needy.length > 0 ? [`${counted(needy.length, 'needs', 'need')} you`] : []),
      ].join(', ');
      this.#tellOfQueue(
        isCutShort ? `the backlog stopped: ${counts}. ${error}` : `the backlog ended: ${counts}`,
      );
    }
    await this.#notifier.settle();
  }

  #seeEntry(entry: BacklogEntry): void {
    // Any other backlog ends when its queue pauses, and says so then.
    if (entry.type === 'queue_paused' && this.#context.isFed)
      this.#tellOfQueue(
        `no more tasks start. ${backlogEnd(this.#context, entry.reason).error ?? ''}`,
      );
    // A task that the user has already cancelled or sent back needs nothing more of them.
    if (
      entry.type !== 'task_ended' ||
      this.#context.backlog.state.tasks.get(entry.task)?.progress !== entry.state
    )
      return;
    const need = needOf(entry);
    if (need)
      this.#notifier.send(`task ${entry.task} ${need.news}`, this.#advice(need.step, entry.task));
  }

  #tellOfQueue(news: string): void {
    this.#notifier.send(news, this.#advice('report'));
  }

  #advice(step: Step, task?: string): string {
    const { id, dir } = this.#context.backlog;
    const has_siblings = listFolders(path.dirname(dir)).length > 1;
    const job = { kind: 'backlog', id, live: true, continue_with: null, has_siblings } as const;
    return advise([step], job, task).map(adviceLine).join();
  }
}

function needOf(ending: TaskEnding): { news: string; step: Step } | undefined {
  const { state, question, holds = [], error } = ending;
  switch (state) {
    case 'needs_answer':
      return { news: `asks: ${question ?? ''}`, step: 'answer' };
    case 'held':
      // Nobody should accept a held task on the strength of one sentence.
      return { news: `is held: ${holds.map(({ message }) => message).join(' ')}`, step: 'report' };
    case 'failed':
      return { news: `failed: ${error ?? ''}`, step: 'retry' };
    case 'no_change':
      return { news: 'changed nothing', step: 'retry' };
    default:
      return undefined;
  }
}
