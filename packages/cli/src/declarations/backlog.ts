import { command, type Job } from '../args/command.js';
import { TASK_FLAGS, BACKLOG_FLAGS, SPLIT_FLAGS } from './options.js';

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
      options: TASK_FLAGS,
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
