import fs from 'node:fs';
import { RouterError } from '@cli-router/core/internal';
import type { PreparedBacklog } from '../prepare/prepare.js';
import { changesTo, readSource } from '../prepare/source.js';
import { taskFileOf } from '../records/catalog.js';
import type { Task } from '../tasks/task.js';
import { warn, type Uses } from './context.js';

type Context = Uses<'backlog' | 'options' | 'secrets'>;

/** The whole text of each task, kept up with a task file that is edited during the night. */
export class LiveTasks {
  readonly #context: Context;
  #tasks: ReadonlyMap<string, Task>;
  #stamp: string | undefined;

  constructor(context: Context, { listed }: Pick<PreparedBacklog, 'listed'>) {
    this.#context = context;
    this.#tasks = new Map(listed.tasks.map((task) => [task.id, task]));
  }

  get(id: string): Task | undefined {
    const { backlog, secrets } = this.#context;
    const added = backlog.state.tasks.get(id)?.added;
    return added
      ? secrets.restoreAll(added, (warning) => warn(this.#context, warning))
      : this.#tasks.get(id);
  }

  /** A file that is gone or broken, as it may be in the middle of an edit, leaves the tasks as they were. */
  async refresh(): Promise<void> {
    const { backlog, options, secrets } = this.#context;
    const file = taskFileOf(backlog);
    if (file === undefined) return;
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    const listed = await readSource(options, backlog.state.source, backlog.state).catch(
      (error: unknown) => {
        if (!(error instanceof RouterError)) throw error;
        warn(this.#context, `${error.message}\nThe tasks stay as they were last read.`);
      },
    );
    if (!listed) return;
    this.#tasks = new Map(listed.tasks.map((task) => [task.id, task]));
    for (const fact of changesTo(backlog.state, listed.tasks, (text) => secrets.redact(text)))
      backlog.record(fact);
  }
}
