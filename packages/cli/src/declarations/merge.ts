import { command, type Job } from '../args/command.js';
import { DISCARD_OPTIONS, MERGE_OPTIONS } from './options.js';

export const MERGE: Job = {
  title: 'Keep or drop the work',
  commands: [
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
      name: 'discard',
      operands: [{ name: 'id', optional: true }],
      summary: "Remove a backlog's or a run's branches",
      manual:
        '[Remove the branches and worktrees](merging.md#discard) of a backlog or a `--worktree` run',
      options: DISCARD_OPTIONS,
      load: async () => (await import('../commands/discard.js')).discard,
    }),
  ],
};
