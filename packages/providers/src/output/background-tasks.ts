import type { ReportedError } from '@cli-router/core/internal';
import type { BackgroundTask, Signal, TaskFact } from './facts.js';

/** A server that was left running never ends. Claude stops one after 600 s, and gets to say so. */
const COMMAND_WAIT_SECONDS = 660;

/** Work that an agent started and did not wait for, which its result therefore does not cover. */
export class BackgroundTasks {
  #running: readonly BackgroundTask[] = [];
  /** The tasks that were running at the last result, and have not come to their own end since. */
  #awaited: readonly BackgroundTask[] = [];
  /** The tasks that the CLI gave up waiting for, before it began another turn. */
  readonly #stopped: BackgroundTask[] = [];

  get unfinished(): string[] {
    const commands = this.#awaited.filter(({ isAgent }) => !isAgent);
    return [...this.#stopped, ...commands].map(({ description }) => description);
  }

  /** An answer that was given while a subagent still worked is only a promise. */
  get error(): ReportedError | undefined {
    const agent = this.#awaited.find(({ isAgent }) => isAgent);
    if (!agent) return undefined;
    const message = `It ended before its background task did: ${agent.description}`;
    return { message, kind: 'command_failed' };
  }

  add(fact: TaskFact): void {
    if (fact.type === 'tasks') {
      this.#running = fact.tasks;
    } else {
      this.#running = this.#running.filter(({ id }) => id !== fact.id);
      if (!fact.wasStopped) this.#awaited = this.#awaited.filter(({ id }) => id !== fact.id);
    }
  }

  atNextTurn(): void {
    const isRunning = (task: BackgroundTask): boolean =>
      this.#running.some(({ id }) => id === task.id);
    this.#stopped.push(...this.#awaited.filter((task) => !isRunning(task)));
    this.#awaited = this.#awaited.filter(isRunning);
  }

  /** What a result means, given the work that is still going on. */
  atResult(): Signal | undefined {
    this.#awaited = this.#running;
    if (this.#awaited.length === 0) return { type: 'finished' };
    return this.error ? undefined : { type: 'finished', waitSeconds: COMMAND_WAIT_SECONDS };
  }
}
