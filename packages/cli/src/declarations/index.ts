import {
  command,
  isGroup,
  type Command,
  type Group,
  type Operand,
  type Section,
} from '../args/command.js';
import { GLOBAL_OPTIONS, type OptionTable } from '../args/option.js';
import {
  ASK_FLAGS,
  BACKLOG_FLAGS,
  CONTINUE_FLAGS,
  DISCARD_OPTIONS,
  DOCTOR_OPTIONS,
  INIT_OPTIONS,
  LIST_OPTIONS,
  LOGS_OPTIONS,
  MCP_OPTIONS,
  MERGE_OPTIONS,
  PLAN_OPTION,
  PRUNE_OPTIONS,
  REPORT_OPTIONS,
  RESUME_FLAGS,
  REVIEW_OPTIONS,
  RUN_OPTIONS,
  SERVE_OPTIONS,
  SHOW_OPTIONS,
  SPLIT_FLAGS,
  START_FLAGS,
  STATUS_OPTIONS,
  STOP_OPTIONS,
  TASK_FLAGS,
  UNDO_OPTIONS,
  WORKFLOW_OPTION,
} from './options.js';

const ID: Operand = { name: 'id', optional: true };
const PROMPT: Operand = { name: 'prompt', optional: true, isText: true };

const RUN: Section = {
  title: 'Run one task',
  commands: [
    command({
      name: 'run',
      operands: [PROMPT],
      summary: 'Run a workflow or a plan file',
      manual: 'Run the enabled stages of a workflow, or a [plan file](runs.md#plans)',
      options: RUN_OPTIONS,
      load: async () => (await import('../commands/start.js')).start,
    }),
    command({
      name: 'plan',
      operands: [PROMPT],
      summary: 'Run the planner stage alone',
      manual: 'Run the stage `planner`, else the first',
      options: START_FLAGS,
      load: async () => (await import('../commands/start.js')).start,
    }),
    command({
      name: 'implement',
      operands: [PROMPT],
      summary: 'Run the stages after the planner',
      manual:
        'Run the enabled stages after that one. Needs the plan file. With no prompt, uses the request of the run that wrote it.',
      options: START_FLAGS,
      load: async () => (await import('../commands/start.js')).start,
    }),
    command({
      name: 'resume',
      operands: [ID],
      summary: 'Continue a run that stopped',
      manual: '[Continue a run](runs.md#going-on) that stopped; the newest by default',
      options: RESUME_FLAGS,
      load: async () => (await import('../commands/resume.js')).resume,
    }),
    command({
      name: 'continue',
      operands: [ID, PROMPT],
      summary: 'Send a task back, or follow up on a run',
      manual:
        '[Give a task your words](review.md#send-a-task-back), or [follow up](runs.md#going-on) on a finished run; the latest run by default',
      options: CONTINUE_FLAGS,
      load: async () => (await import('../commands/continue.js')).followUp,
    }),
    command({
      name: 'undo',
      operands: [ID],
      summary: "Take a run's change out of the checkout",
      manual: "[Take a run's change back](runs.md#undo) out of the checkout; the newest by default",
      options: UNDO_OPTIONS,
      load: async () => (await import('../commands/undo.js')).undo,
    }),
    command({
      name: 'ask',
      operands: [PROMPT],
      summary: 'Ask an agent, which may only read',
      manual: 'Ask an agent that may only read, and print its answer alone',
      options: ASK_FLAGS,
      load: async () => (await import('../commands/ask.js')).ask,
    }),
    command({
      name: 'tui',
      operands: [PROMPT],
      summary: 'Open the terminal UI (the default)',
      manual: 'Open the [terminal UI](runs.md#the-terminal-ui), as does `cli-router` alone',
      options: WORKFLOW_OPTION,
      load: async () => (await import('../commands/tui.js')).tui,
    }),
  ],
};

const BACKLOG: Section = {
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
      manual: '[Answer the question](review.md#questions) of a task in a backlog',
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

const BACKGROUND: Section = {
  title: 'In the background',
  commands: [
    command({
      name: 'status',
      summary: 'Show what is live here, and what needs you',
      manual: 'Show [what is live here](backlog.md#in-the-background), and what needs you',
      options: STATUS_OPTIONS,
      load: async () => (await import('../commands/status.js')).status,
    }),
    command({
      name: 'logs',
      operands: [ID],
      summary: 'Print what happened in a run or backlog',
      options: LOGS_OPTIONS,
      load: async () => (await import('../commands/logs.js')).logs,
    }),
    command({
      name: 'wait',
      operands: [ID],
      summary: 'Wait for its end, and exit as it did',
      load: async () => (await import('../commands/wait.js')).wait,
    }),
    command({
      name: 'stop',
      operands: [ID],
      summary: 'End it as Ctrl+C would',
      manual: 'End it as Ctrl+C would, and return once its agents are gone',
      options: STOP_OPTIONS,
      load: async () => (await import('../commands/stop.js')).stop,
    }),
  ],
};

const MERGE: Section = {
  title: 'Keep or drop the work',
  commands: [
    command({
      name: 'review',
      operands: [ID],
      summary: "Review a backlog's tasks in the browser",
      manual:
        "[Review](review.md) a backlog in the browser: read each task's evidence and diff, comment, accept, drop and merge",
      options: REVIEW_OPTIONS,
      load: async () => (await import('../commands/review.js')).review,
    }),
    command({
      name: 'merge',
      operands: [ID],
      summary: 'Bring finished work into your branch',
      manual:
        '[Bring the commits](review.md#merge) of a backlog or a `--worktree` run into the current branch, whole or not at all',
      options: MERGE_OPTIONS,
      load: async () => (await import('../commands/merge.js')).merge,
    }),
    command({
      name: 'accept',
      operands: [{ name: 'task', isList: true }],
      summary: 'Take a held task, or one as it had landed',
      manual:
        '[Take a held task](review.md#accept), or the earlier version of one whose rework has not landed',
      options: TASK_FLAGS,
      load: async () => (await import('../commands/task.js')).accept,
    }),
    command({
      name: 'discard',
      operands: [ID],
      summary: "Drop a task, or remove a job's branches",
      manual:
        '[Drop a task](review.md#discard), or [remove the branches and worktrees](review.md#discard) of a backlog or a `--worktree` run',
      options: DISCARD_OPTIONS,
      load: async () => (await import('../commands/discard.js')).discard,
    }),
  ],
};

const HISTORY: Section = {
  title: 'Look back',
  commands: [
    command({
      name: 'report',
      operands: [ID],
      summary: 'Report on a backlog or a run',
      manual: '[Report](review.md#the-report) on a backlog or a run, by default the newest',
      options: REPORT_OPTIONS,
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
          manual: 'List saved runs, newest first. Tab-separated when piped.',
          options: LIST_OPTIONS,
          load: async () => (await import('../commands/runs-list.js')).list,
        }),
        command({
          name: 'show',
          operands: [ID],
          summary: 'Show a run; the newest by default',
          manual:
            "Show a run's attempts and files, and on a terminal its timeline; the newest by default",
          load: async () => (await import('../commands/runs-show.js')).show,
        }),
        command({
          name: 'diff',
          operands: [ID],
          summary: "Print a run's whole change",
          manual: "Print a run's [whole change](runs.md#undo); the newest by default",
          load: async () => (await import('../commands/runs-show.js')).diff,
        }),
        command({
          name: 'prune',
          summary: 'Remove old runs',
          manual: 'Remove old runs; with both of its options, those that meet both',
          options: PRUNE_OPTIONS,
          load: async () => (await import('../commands/runs-prune.js')).prune,
        }),
      ],
    },
    command({
      name: 'stats',
      summary: 'Sum up attempts by tool, and tasks by route',
      manual:
        'Show the success rate, failures, median time, tokens and cost of each tool, and [what each route got merged](agents.md#what-each-route-gets-done)',
      load: async () => (await import('../commands/stats.js')).stats,
    }),
    {
      name: 'limits',
      summary: 'List or clear usage limits and quota',
      byDefault: 'list',
      subcommands: [
        command({
          name: 'list',
          summary: 'List remembered usage limits, and quota',
          manual:
            'List [remembered usage limits](agents.md#usage-limits), and how much of each [quota](agents.md#a-reserve) is used',
          load: async () => (await import('../commands/limits.js')).list,
        }),
        command({
          name: 'clear',
          summary: 'Forget them',
          load: async () => (await import('../commands/limits.js')).clear,
        }),
      ],
    },
  ],
};

const INIT = command({
  name: 'init',
  summary: 'Write a starter config',
  options: INIT_OPTIONS,
  load: async () => (await import('../commands/init.js')).init,
});

const CHECK = command({
  name: 'check',
  summary: 'Validate the config, or a plan file',
  manual: 'Validate the config, and with `--plan FILE` a plan. Needs no agent installed.',
  options: PLAN_OPTION,
  load: async () => (await import('../commands/check.js')).check,
});

const CONFIG: Group = {
  name: 'config',
  summary: 'Show the config or its schema',
  subcommands: [
    command({
      name: 'show',
      summary: 'Print the merged config',
      manual: 'Print the config with all its [layers](#layers) merged',
      options: SHOW_OPTIONS,
      load: async () => (await import('../commands/config.js')).show,
    }),
    command({
      name: 'schema',
      summary: "Print the config's JSON Schema",
      load: async () => (await import('../commands/config.js')).schema,
    }),
  ],
};

const DOCTOR = command({
  name: 'doctor',
  summary: 'Check the config and each provider',
  options: DOCTOR_OPTIONS,
  load: async () => (await import('../commands/doctor.js')).doctor,
});

const PROVIDERS: Group = {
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
};

const TOOLS: Group = {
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
      summary: 'Run one tool on a short prompt',
      manual: 'Run a tool once, read-only, on a short prompt. A real agent bills for it.',
      load: async () => (await import('../commands/tools.js')).test,
    }),
  ],
};

const COMPLETION = command({
  name: 'completion',
  summary: 'Print a bash or zsh completion script',
  load: async () => (await import('../commands/completion.js')).completion,
});

const SET_UP: Section = {
  title: 'Set up',
  commands: [INIT, CHECK, DOCTOR, CONFIG, TOOLS, PROVIDERS, COMPLETION],
};

const SERVE: Section = {
  title: 'For other programs',
  commands: [
    command({
      name: 'serve',
      summary: 'Take tasks over HTTP',
      manual: 'Run a backlog whose [tasks arrive over HTTP](automation.md#over-http)',
      options: SERVE_OPTIONS,
      load: async () => (await import('../commands/serve.js')).serve,
    }),
    command({
      name: 'mcp',
      summary: 'Let one agent hand work to the others',
      manual: 'Let one agent [hand work to the others](automation.md#from-an-agent), over stdio',
      options: MCP_OPTIONS,
      load: async () => (await import('../commands/mcp.js')).mcp,
    }),
  ],
};

export const SECTIONS: readonly Section[] = [
  RUN,
  BACKLOG,
  BACKGROUND,
  MERGE,
  HISTORY,
  SET_UP,
  SERVE,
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
