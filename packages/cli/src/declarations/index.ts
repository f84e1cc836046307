import {
  command,
  isGroup,
  type Command,
  type Group,
  type Operand,
  type Section,
} from '../args/command.js';
import { GLOBAL_OPTIONS, type OptionTable } from '../args/option.js';
import * as tables from './options.js';

const ID: Operand = { name: 'id', optional: true };
const PROMPT: Operand = { name: 'prompt', optional: true, isText: true };

export const SECTIONS: readonly Section[] = [
  {
    title: 'Run one task',
    commands: [
      command({
        name: 'run',
        operands: [PROMPT],
        summary: 'Run a workflow or a [plan file](runs.md#plans)',
        options: tables.RUN_OPTIONS,
        load: async () => (await import('../commands/start.js')).start,
      }),
      command({
        name: 'plan',
        operands: [PROMPT],
        summary: 'Run the planner stage alone',
        options: tables.START_FLAGS,
        load: async () => (await import('../commands/start.js')).start,
      }),
      command({
        name: 'implement',
        operands: [PROMPT],
        summary: 'Run the stages after the planner',
        options: tables.START_FLAGS,
        load: async () => (await import('../commands/start.js')).start,
      }),
      command({
        name: 'resume',
        operands: [ID],
        summary: '[Continue a run](runs.md#going-on) that stopped',
        options: tables.RESUME_FLAGS,
        load: async () => (await import('../commands/resume.js')).resume,
      }),
      command({
        name: 'continue',
        operands: [ID, PROMPT],
        summary:
          '[Send a task back](review.md#send-a-task-back), or [follow up](runs.md#going-on) on a run',
        options: tables.CONTINUE_FLAGS,
        load: async () => (await import('../commands/continue.js')).followUp,
      }),
      command({
        name: 'undo',
        operands: [ID],
        summary: "[Take a run's change](runs.md#undo) out of the checkout",
        options: tables.UNDO_OPTIONS,
        load: async () => (await import('../commands/undo.js')).undo,
      }),
      command({
        name: 'ask',
        operands: [PROMPT],
        summary: 'Ask an agent, which may only read',
        options: tables.ASK_FLAGS,
        load: async () => (await import('../commands/ask.js')).ask,
      }),
      command({
        name: 'tui',
        operands: [PROMPT],
        summary: 'Open the [terminal UI](runs.md#the-terminal-ui) (the default)',
        options: tables.WORKFLOW_OPTION,
        load: async () => (await import('../commands/tui.js')).tui,
      }),
    ],
  },
  {
    title: 'Work through a task file',
    commands: [
      command({
        name: 'backlog',
        operands: [{ name: 'file' }],
        summary: '[Run every open task](backlog.md) of a [task file](task-files.md)',
        options: tables.BACKLOG_FLAGS,
        load: async () => (await import('../commands/backlog.js')).backlog,
      }),
      command({
        name: 'answer',
        operands: [{ name: 'task' }, { name: 'text', isText: true }],
        summary: "Answer a task's [question](review.md#questions)",
        options: tables.TASK_FLAGS,
        load: async () => (await import('../commands/answer.js')).answer,
      }),
      command({
        name: 'split',
        operands: [{ name: 'goal', optional: true, isText: true }],
        summary: 'Have a planner [write a task file](task-files.md#split)',
        options: tables.SPLIT_FLAGS,
        load: async () => (await import('../commands/split.js')).split,
      }),
    ],
  },
  {
    title: 'In the background',
    commands: [
      command({
        name: 'status',
        summary: 'Show [what is live here](backlog.md#in-the-background), and what needs you',
        options: tables.STATUS_OPTIONS,
        load: async () => (await import('../commands/status.js')).status,
      }),
      command({
        name: 'logs',
        operands: [ID],
        summary: 'Print what happened in a run or backlog',
        options: tables.LOGS_OPTIONS,
        load: async () => (await import('../commands/logs.js')).logs,
      }),
      command({
        name: 'wait',
        operands: [ID],
        summary: 'Wait for a run or backlog, and exit as it did',
        load: async () => (await import('../commands/wait.js')).wait,
      }),
      command({
        name: 'stop',
        operands: [ID],
        summary: 'End a run or backlog as Ctrl+C would',
        options: tables.STOP_OPTIONS,
        load: async () => (await import('../commands/stop.js')).stop,
      }),
    ],
  },
  {
    title: 'Keep or drop the work',
    commands: [
      command({
        name: 'review',
        operands: [ID],
        summary: "[Review](review.md) a backlog's tasks in the browser",
        options: tables.REVIEW_OPTIONS,
        load: async () => (await import('../commands/review.js')).review,
      }),
      command({
        name: 'merge',
        operands: [ID],
        summary: '[Bring finished work](review.md#merge) into your branch',
        options: tables.MERGE_OPTIONS,
        load: async () => (await import('../commands/merge.js')).merge,
      }),
      command({
        name: 'accept',
        operands: [{ name: 'task', isList: true }],
        summary: '[Take held work](review.md#accept), or undo a pending rework',
        options: tables.TASK_FLAGS,
        load: async () => (await import('../commands/task.js')).accept,
      }),
      command({
        name: 'discard',
        operands: [ID],
        summary: '[Drop a task](review.md#discard), or a whole backlog or run',
        options: tables.DISCARD_OPTIONS,
        load: async () => (await import('../commands/discard.js')).discard,
      }),
    ],
  },
  {
    title: 'Look back',
    commands: [
      command({
        name: 'report',
        operands: [ID],
        summary: '[Report](review.md#the-report) on a backlog or a run',
        options: tables.REPORT_OPTIONS,
        load: async () => (await import('../commands/report.js')).report,
      }),
      {
        name: 'runs',
        summary: 'List, show and prune saved runs',
        byDefault: 'list',
        subcommands: [
          command({
            name: 'list',
            summary: 'List saved runs, newest first',
            options: tables.LIST_OPTIONS,
            load: async () => (await import('../commands/runs-list.js')).list,
          }),
          command({
            name: 'show',
            operands: [ID],
            summary: 'Show a run; the newest by default',
            load: async () => (await import('../commands/runs-show.js')).show,
          }),
          command({
            name: 'diff',
            operands: [ID],
            summary: "Print a run's [whole change](runs.md#undo)",
            load: async () => (await import('../commands/runs-show.js')).diff,
          }),
          command({
            name: 'prune',
            summary: 'Remove old runs',
            options: tables.PRUNE_OPTIONS,
            load: async () => (await import('../commands/runs-prune.js')).prune,
          }),
        ],
      },
      command({
        name: 'stats',
        summary:
          'Sum up attempts by tool, and [tasks by route](agents.md#what-each-route-gets-done)',
        load: async () => (await import('../commands/stats.js')).stats,
      }),
      {
        name: 'limits',
        summary: 'List or clear usage limits and quota',
        byDefault: 'list',
        subcommands: [
          command({
            name: 'list',
            summary:
              'List remembered [usage limits](agents.md#usage-limits), and [quota](agents.md#a-reserve)',
            load: async () => (await import('../commands/limits.js')).list,
          }),
          command({
            name: 'clear',
            summary: 'Forget usage limits and quota',
            load: async () => (await import('../commands/limits.js')).clear,
          }),
        ],
      },
    ],
  },
  {
    title: 'Set up',
    commands: [
      command({
        name: 'init',
        summary: 'Write a starter config',
        options: tables.INIT_OPTIONS,
        load: async () => (await import('../commands/init.js')).init,
      }),
      command({
        name: 'check',
        summary: 'Validate the config, or a plan file',
        options: tables.PLAN_OPTION,
        load: async () => (await import('../commands/check.js')).check,
      }),
      command({
        name: 'doctor',
        summary: 'Check the config and each provider',
        options: tables.DOCTOR_OPTIONS,
        load: async () => (await import('../commands/doctor.js')).doctor,
      }),
      {
        name: 'config',
        summary: 'Show the config or its schema',
        subcommands: [
          command({
            name: 'show',
            summary: 'Print the [merged config](#layers)',
            options: tables.SHOW_OPTIONS,
            load: async () => (await import('../commands/config.js')).show,
          }),
          command({
            name: 'schema',
            summary: "Print the config's JSON Schema",
            load: async () => (await import('../commands/config.js')).schema,
          }),
        ],
      },
      {
        name: 'tools',
        summary: 'List or test the configured tools',
        subcommands: [
          command({
            name: 'list',
            summary: 'List the configured tools',
            load: async () => (await import('../commands/tools.js')).list,
          }),
          command({
            name: 'test',
            operands: [{ name: 'name' }],
            summary: 'Run one tool, read-only, on a short prompt, which is billed',
            load: async () => (await import('../commands/tools.js')).test,
          }),
        ],
      },
      {
        name: 'providers',
        aliases: ['adapters'],
        summary: 'List the built-in providers, or their models',
        byDefault: 'list',
        subcommands: [
          command({
            name: 'list',
            summary: 'List the built-in providers',
            load: async () => (await import('../commands/providers.js')).list,
          }),
          command({
            name: 'models',
            operands: [{ name: 'name' }],
            summary: "List a provider's models",
            load: async () => (await import('../commands/providers.js')).models,
          }),
        ],
      },
      command({
        name: 'completion',
        summary: 'Print a bash or zsh completion script',
        load: async () => (await import('../commands/completion.js')).completion,
      }),
    ],
  },
  {
    title: 'For other programs',
    commands: [
      command({
        name: 'serve',
        summary: 'Take tasks [over HTTP](automation.md#over-http)',
        options: tables.SERVE_OPTIONS,
        load: async () => (await import('../commands/serve.js')).serve,
      }),
      command({
        name: 'mcp',
        summary: 'Let one agent [hand work to the others](automation.md#from-an-agent)',
        options: tables.MCP_OPTIONS,
        load: async () => (await import('../commands/mcp.js')).mcp,
      }),
    ],
  },
];

/** What a newcomer needs, which help shows before the rest. */
export const FIRST_COMMANDS = ['run', 'backlog', 'status', 'report', 'merge'];

export const ENTRIES: readonly (Command | Group)[] = SECTIONS.flatMap(({ commands }) => commands);

/** Commands may give one name two meanings, but must agree on whether it takes a value. */
export const ALL_OPTIONS: OptionTable = Object.fromEntries(
  ENTRIES.flatMap((entry) => (isGroup(entry) ? entry.subcommands : entry))
    .map(({ options = {} }) => options)
    .concat(GLOBAL_OPTIONS)
    .flatMap((table) => Object.entries(table)),
);
