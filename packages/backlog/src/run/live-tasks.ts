import { RouterError } from '@cli-router/core/internal';
import { changesTo } from '../prepare/changes.js';
import type { PreparedBacklog } from '../prepare/prepare.js';
import { readSource } from '../prepare/source.js';
import { taskFileOf } from '../records/catalog.js';
import { warn, withSecrets, type OpenBacklog } from '../records/open-backlog.js';
import { stampOf } from '../tasks/file.js';
import type { Task } from '../tasks/task.js';

type Context = Pick<PreparedBacklog, 'options' | 'secrets'> & { readonly backlog: OpenBacklog };

/** The whole text of each task, kept up with a task file that is edited during the night. */
export class LiveTasks {
  readonly #context: Context;
  #tasks: ReadonlyMap<string, Task>;
  #stamp: string | undefined;
  /** The tasks that were running when the file was last looked at. */
  #running: readonly string[] = [];

  constructor(context: Context, { listed }: Pick<PreparedBacklog, 'listed'>) {
    this.#context = context;
    this.#tasks = new Map(listed.tasks.map((task) => [task.id, task]));
  }

  get(id: string): Task | undefined {
    const { backlog } = this.#context;
    const { added, head } = backlog.state.tasks.get(id) ?? {};
    // A task that has left its source can still be sent back, and then has only its title.
    const bare = head && { ...head, detail: '', sections: [], ticks: [] };
    return added ? withSecrets(this.#context, added) : (this.#tasks.get(id) ?? bare);
  }

  /** A file that is gone or broken, as it may be in the middle of an edit, leaves the tasks as they were. */
  async refresh(): Promise<void> {
    const { backlog, options, secrets } = this.#context;
    const file = taskFileOf(backlog);
    if (file === undefined) return;
    const before = this.#running;
    this.#running = [...(backlog.state.session?.started ?? [])].filter(
      (id) => backlog.state.tasks.get(id)?.progress === 'running',
    );
    const stamp = stampOf(file);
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
    const working = new Set([...before, ...this.#running]);
    const redact = (text: string): string => secrets.redact(text);
    for (const fact of changesTo(backlog.state, listed.tasks, { redact, working }))
      backlog.record(fact);
  }
}
