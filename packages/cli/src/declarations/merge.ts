import { NAMES } from '@cli-router/core/internal';
import { command, type Job } from '../args/command.js';
import type { OptionTable } from '../args/option.js';

export const MERGE_OPTIONS = {
  only: { value: 'A,B', kind: NAMES, describe: 'Take only these tasks of a backlog' },
  pr: { describe: 'Push the work and open a pull request through gh, in place of merging' },
} as const satisfies OptionTable;

export const DISCARD_OPTIONS = {
  yes: { short: 'y', describe: 'Do not ask first' },
} as const satisfies OptionTable;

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
