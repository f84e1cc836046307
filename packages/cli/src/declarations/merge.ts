import { command, type Job } from '../args/command.js';
import { DISCARD_OPTIONS, MERGE_OPTIONS, REVIEW_OPTIONS, TASK_FLAGS } from './options.js';

export const MERGE: Job = {
  title: 'Keep or drop the work',
  commands: [
    command({
      name: 'review',
      operands: [{ name: 'id', optional: true }],
      summary: "Review a backlog's tasks in the browser",
      manual:
        "[Review](review.md) a backlog in the browser: read each task's evidence and diff, comment, accept, drop and merge",
      options: REVIEW_OPTIONS,
      load: async () => (await import('../commands/review.js')).review,
    }),
    command({
      name: 'merge',
      operands: [{ name: 'id', optional: true }],
      summary: 'Bring finished work into your branch',
      manual:
        '[Bring the commits](merging.md) of a backlog or a `--worktree` run into the current branch, whole or not at all',
      options: MERGE_OPTIONS,
      load: async () => (await import('../commands/merge.js')).merge,
    }),
    command({
      name: 'accept',
      operands: [{ name: 'task', isList: true }],
      summary: 'Take a held task, or one as it had landed',
      manual:
        '[Take a held task](sending-back.md#accept), or the earlier version of one whose rework has not landed',
      options: TASK_FLAGS,
      load: async () => (await import('../commands/task.js')).accept,
    }),
    command({
      name: 'discard',
      operands: [{ name: 'id', optional: true }],
      summary: "Drop a task, or remove a job's branches",
      manual:
        '[Drop a task](sending-back.md#discard), or [remove the branches and worktrees](merging.md#discard) of a backlog or a `--worktree` run',
      options: DISCARD_OPTIONS,
      load: async () => (await import('../commands/discard.js')).discard,
    }),
  ],
};
