import path from 'node:path';
import { taskFileOf } from '../records/catalog.js';
import { handoffFrom, projectNotes } from '../state/handoffs.js';
import { standingsOf } from '../state/task-states.js';
import { taskPrompt } from '../tasks/prompt.js';
import { specsBeside } from '../tasks/specs.js';
import { warn } from '../run/context.js';
import { recordOf, type TaskUses } from './context.js';

type Context = TaskUses<'backlog' | 'task' | 'repository' | 'secrets'>;

/** The prompt for a new run of a task, in a worktree at `base`. */
export async function requestFor(context: Context, base: string): Promise<string> {
  const { backlog, task, secrets } = context;
  const { redone, answers = [] } = recordOf(context);
  const file = taskFileOf(backlog);
  const [taskFile, ...specs] =
    file === undefined ? [] : await asSeenFrom(context, base, [file, ...specsBeside(file)]);
  const tasks = [...standingsOf(backlog.state)].map(([id, { record, state }]) => ({
    id,
    title: record.head.title,
    state,
    summary: handoffFrom(record)?.summary,
  }));
  return taskPrompt(task, {
    tasks,
    taskFile,
    specs,
    redone,
    notes: projectNotes(backlog.state).map(({ text }) => text),
    answers: secrets.restoreAll(answers, (warning) => warn(context, warning)),
  });
}

/** A file that is not committed is not in the worktree, and so is named where it is. */
async function asSeenFrom(
  { repository: { git, prefix } }: Context,
  base: string,
  files: readonly string[],
): Promise<string[]> {
  const names = files.map((file) => path.relative(git.cwd, file).split(path.sep).join('/'));
  const inside = names.filter((name) => !name.startsWith('../') && !path.isAbsolute(name));
  const args = [
    'ls-tree',
    '-z',
    '--name-only',
    base,
    '--',
    ...inside.map((name) => `:(literal)${name}`),
  ];
  const committed = new Set(inside.length > 0 ? await git.list(args) : []);
  return names.map((name, at) =>
    committed.has(name) ? path.posix.relative(`/${prefix}`, `/${name}`) : (files[at] ?? name),
  );
}
