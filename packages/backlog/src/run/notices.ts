// What a backlog tells its user through `defaults.notify`, and when.
import { counted, formatMoment, quoteShellWord } from '@cli-router/core/internal';
import { Notifier, type RunEvent } from '@cli-router/workflow/internal';
import type { BacklogReceipt } from '../records/receipt.js';
import type { TaskEnding } from '../state/entries.js';
import type { BacklogEntry } from '../state/fold.js';
import type { TaskState } from '../state/task-states.js';
import type { Uses } from './context.js';
import { warn } from '../records/open-backlog.js';
import { endingOf } from './ending.js';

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
        `no more tasks start. ${endingOf(this.#context, entry.reason).error ?? ''}`,
      );
    // A task that the user has already cancelled or sent back needs nothing more of them.
    if (
      entry.type !== 'task_ended' ||
      this.#context.backlog.state.tasks.get(entry.task)?.progress !== entry.state
    )
      return;
    const need = needOf(
      entry,
      `${entry.task.startsWith('-') ? '-- ' : ''}${quoteShellWord(entry.task)}`,
    );
    if (need) this.#notifier.send(`task ${entry.task} ${need.news}`, need.advice);
  }

  #tellOfQueue(news: string): void {
    this.#notifier.send(
      news,
      `To read what happened: cli-router report ${this.#context.backlog.id}`,
    );
  }
}

function needOf(
  { state, question, holds = [], error }: TaskEnding,
  task: string,
): { news: string; advice: string } | undefined {
  const sayMore = `To say more: cli-router continue ${task} 'WHAT TO DO'`;
  switch (state) {
    case 'needs_answer':
      return {
        news: `asks: ${question ?? ''}`,
        advice: `To answer: cli-router answer ${task} 'YOUR ANSWER'`,
      };
    case 'held':
      // Nobody should accept a held task on the strength of one sentence.
      return {
        news: `is held: ${holds.map(({ message }) => message).join(' ')}`,
        advice: `To read why: cli-router report ${task}`,
      };
    case 'failed':
      return { news: `failed: ${error ?? ''}`, advice: sayMore };
    case 'no_change':
      return { news: 'changed nothing', advice: sayMore };
    default:
      return undefined;
  }
}
