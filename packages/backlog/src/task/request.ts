import fs from 'node:fs';
import path from 'node:path';
import { logExcerpt } from '@cli-router/workflow/internal';
import { taskFileOf } from '../records/catalog.js';
import { withSecrets } from '../records/open-backlog.js';
import type { TaskEnding } from '../state/entries.js';
import { handoffFrom, projectNotes } from '../state/handoffs.js';
import { unheardRemarks } from '../state/state.js';
import { standingsOf } from '../state/task-states.js';
import { taskPrompt } from '../tasks/prompt.js';
import { specsBeside } from '../tasks/specs.js';
import { recordOf, type TaskUses } from './context.js';

type Context = TaskUses<'backlog' | 'task' | 'repository' | 'secrets'>;

const LAST_TRY: Partial<Record<TaskEnding['state'], string>> = {
  failed: 'failed',
  no_change: 'changed nothing',
  held: 'was held back',
};

/** The prompt for a new run of a task, in a worktree at `base`. */
export async function requestFor(context: Context, base: string): Promise<string> {
  const { backlog, task } = context;
  const { redone, answers = [], remarks = [], work, followsUp } = recordOf(context);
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
    lastTry: describeLastTry(context),
    hasEarlierWork:
      followsUp !== undefined || (work?.from !== undefined && work.from.commit !== base),
    remarks: withSecrets(context, remarks),
    notes: projectNotes(backlog.state).map(({ text }) => text),
    answers: withSecrets(context, answers),
  });
}

/** The prompt for a run that goes on in the conversation of an earlier one: only what that has not heard. */
export function followUpFor(context: Context, run: string): string {
  const record = recordOf(context);
  const earlier = record.runs.find(({ id }) => id === run);
  const told = withSecrets(context, unheardRemarks(record, earlier));
  const merged =
    record.followsUp && 'Your earlier change has been merged, and is part of the files here.';
  return [...told, merged, describeLastTry(context)].filter(Boolean).join('\n\n');
}

function describeLastTry(context: Context): string | undefined {
  const { lastTry, commits, work } = recordOf(context);
  if (!lastTry || work?.from?.ending) return undefined;
  const { state, error, explanation, question, check_output, holds = [], branch } = lastTry;
  const output = check_output && path.resolve(context.backlog.top, check_output);
  const printed = output && fs.existsSync(output) ? logExcerpt(output).trim() : '';
  return [
    `An earlier try ${LAST_TRY[state] ?? 'did not land'}, and none of its change is in the files here.`,
    error,
    ...holds.map(({ message }) => message),
    printed && `The check printed:\n\n${printed}`,
    explanation && `Its agent said: ${explanation}`,
    question && `Its agent asked: ${question}`,
    branch && `To see its change: git show ${commits?.at(-1) ?? branch}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** A file that is not committed is not in the worktree, and so is named where it is. */
async function asSeenFrom(
  { repository: { git, prefix } }: Context,
  base: string,
  files: readonly string[],
): Promise<string[]> {
  const names = files.map((file) => path.relative(git.cwd, file).split(path.sep).join('/'));
  const inside = names.filter((name) => !name.startsWith('../') && !path.isAbsolute(name));
  const literal = inside.map((name) => `:(literal)${name}`);
  const args = ['ls-tree', '-z', '--name-only', base, '--', ...literal];
  const committed = new Set(inside.length > 0 ? await git.list(args) : []);
  return names.map((name, at) =>
    committed.has(name) ? path.posix.relative(`/${prefix}`, `/${name}`) : (files[at] ?? name),
  );
}
