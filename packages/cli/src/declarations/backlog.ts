import {
  BACKLOG_OPTIONS as SETTINGS,
  ROUTE_OPTIONS,
  TASK_FILE_OPTIONS,
} from '@cli-router/core/internal';
import { command, type Job } from '../args/command.js';
import { flagsOf, type OptionTable } from '../args/option.js';
import { DETACH_OPTION } from './background.js';
import { PROMPT_FILE_OPTION, TERMINAL_OPTIONS } from './run-options.js';

/** Of every command that runs a backlog. */
export const BACKLOG_OPTIONS = {
  ...flagsOf(SETTINGS),
  ...flagsOf(ROUTE_OPTIONS),
  ...TERMINAL_OPTIONS,
} as const;

export const BACKLOG_FLAGS = {
  ...DETACH_OPTION,
  'dry-run': { describe: 'List the tasks and their routes, and start nothing' },
  ...flagsOf(TASK_FILE_OPTIONS),
  ...BACKLOG_OPTIONS,
} as const satisfies OptionTable;

export const ANSWER_FLAGS = {
  backlog: { value: 'ID', describe: "The backlog's id or task file, if two have such a task" },
} as const satisfies OptionTable;

export const SPLIT_FLAGS = {
  ...PROMPT_FILE_OPTION,
  output: { value: 'FILE', describe: 'Write the tasks here; TASKS.md by default' },
  force: { describe: 'Replace that file if it exists' },
  run: { describe: 'Then run the backlog, with the options below' },
  ...DETACH_OPTION,
  ...BACKLOG_OPTIONS,
} as const satisfies OptionTable;

export const BACKLOG: Job = {
  title: 'Work through a task file',
  commands: [
    command({
      name: 'backlog',
      operands: [{ name: 'file' }],
      summary: 'Run every open task of a task file',
      manual:
        '[Run every open task](backlog.md) of a [task file](task-files.md), and land what passes on one branch; `-` for stdin, or the id of a backlog to start it again as it was',
      options: BACKLOG_FLAGS,
      load: async () => (await import('../commands/backlog.js')).backlog,
    }),
    command({
      name: 'answer',
      operands: [{ name: 'task' }, { name: 'text', isText: true }],
      summary: "Answer a task's question",
      manual: '[Answer the question](backlog.md#questions) of a task in a backlog',
      options: ANSWER_FLAGS,
      load: async () => (await import('../commands/answer.js')).answer,
    }),
    command({
      name: 'split',
      operands: [{ name: 'goal', optional: true, isText: true }],
      summary: 'Have a planner write a task file',
      manual: 'Have a read-only planner [split a goal into tasks](task-files.md#split)',
      options: SPLIT_FLAGS,
      load: async () => (await import('../commands/split.js')).split,
    }),
  ],
};
