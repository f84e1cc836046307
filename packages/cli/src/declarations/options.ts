// Each command's own options. Its declaration and its handler both import them from here.
import {
  BACKLOG_OPTIONS as SETTINGS,
  count,
  NAMES,
  oneOf,
  PRUNE_RULES,
  RESUME_OPTIONS,
  ROUTE_OPTIONS,
  RUN_SETTINGS,
  START_OPTIONS,
  TASK_FILE_OPTIONS,
} from '@cli-router/core/internal';
import { flagsOf, type OptionTable } from '../args/option.js';

export const DETACH_OPTION = {
  detach: { describe: 'Go on [in the background](backlog.md#in-the-background), and print the id' },
} as const satisfies OptionTable;

export const STATUS_OPTIONS = {
  all: { describe: 'Show every repository on this machine that is live or needs you' },
} as const satisfies OptionTable;

export const LOGS_OPTIONS = {
  follow: { short: 'f', describe: 'Go on until it ends, with what agents say and run' },
} as const satisfies OptionTable;

export const STOP_OPTIONS = {
  'after-task': { describe: 'Let running tasks finish first' },
} as const satisfies OptionTable;

/** Of every command that `runInTerminal` serves. */
export const TERMINAL_OPTIONS = {
  events: { value: 'PATH', describe: 'Append [events](#events) as JSON lines; `-` for stdout' },
} as const satisfies OptionTable;

/** May be set when a run starts, and set anew when it is resumed. */
export const SETTING_OPTIONS = { ...flagsOf(ROUTE_OPTIONS), ...flagsOf(RUN_SETTINGS) } as const;

export const WORKFLOW_OPTION = { workflow: START_OPTIONS.workflow } as const;

export const PLAN_OPTION = {
  plan: { value: 'FILE', describe: 'A [plan file](runs.md#plans); `-` for stdin' },
} as const satisfies OptionTable;

export const PROMPT_FILE_OPTION = {
  'prompt-file': { value: 'PATH', describe: 'Read the prompt from a file; `-` for stdin' },
} as const satisfies OptionTable;

export const START_FLAGS = {
  ...DETACH_OPTION,
  ...flagsOf(START_OPTIONS),
  ...PROMPT_FILE_OPTION,
  'dry-run': { describe: "Show each stage's route and command, and start nothing" },
  ...SETTING_OPTIONS,
  ...TERMINAL_OPTIONS,
} as const satisfies OptionTable;

export const RUN_OPTIONS = { ...PLAN_OPTION, ...START_FLAGS } as const;

export const RESUME_FLAGS = {
  ...DETACH_OPTION,
  ...flagsOf(RESUME_OPTIONS),
  ...SETTING_OPTIONS,
  ...TERMINAL_OPTIONS,
} as const satisfies OptionTable;

export const TASK_FLAGS = {
  backlog: { value: 'ID', describe: "The backlog's id or task file, if two have such a task" },
} as const satisfies OptionTable;

export const CONTINUE_FLAGS = {
  ...DETACH_OPTION,
  ...TASK_FLAGS,
  ...PROMPT_FILE_OPTION,
  ...SETTING_OPTIONS,
  ...TERMINAL_OPTIONS,
} as const satisfies OptionTable;

export const ASK_FLAGS = {
  ...PROMPT_FILE_OPTION,
  ...flagsOf(ROUTE_OPTIONS),
  fallback: RUN_SETTINGS.fallback,
  'no-sandbox': RUN_SETTINGS.noSandbox,
  'wait-for-reset': RUN_SETTINGS.waitForResetSeconds,
} as const satisfies OptionTable;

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

export const SPLIT_FLAGS = {
  ...PROMPT_FILE_OPTION,
  output: { value: 'FILE', describe: 'Write the tasks here; TASKS.md by default' },
  force: { describe: 'Replace that file if it exists' },
  run: { describe: 'Then run the backlog, whose options it takes' },
  ...DETACH_OPTION,
  ...BACKLOG_OPTIONS,
} as const satisfies OptionTable;

export const MERGE_OPTIONS = {
  only: { value: 'A,B', kind: NAMES, describe: 'Take only these tasks of a backlog' },
  'no-verify': { describe: 'Do not run the checks on the merged result' },
  pr: { describe: 'Push the work and open a pull request through gh, in place of merging' },
  each: { describe: 'With `--pr`, open one for each task' },
  draft: { describe: 'With `--pr`, open drafts' },
} as const satisfies OptionTable;

export const DISCARD_OPTIONS = {
  yes: { short: 'y', describe: 'Do not ask first' },
  ...TASK_FLAGS,
} as const satisfies OptionTable;

export const LIST_OPTIONS = {
  limit: { value: 'N', kind: count(1), describe: 'List only the newest N' },
} as const satisfies OptionTable;

export const PRUNE_OPTIONS = flagsOf(PRUNE_RULES);

export const REPORT_OPTIONS = {
  format: {
    value: 'FORMAT',
    kind: oneOf(['text', 'md', 'html']),
    describe: "`text`, `md` or `html`; by default, as the output's name says",
  },
  output: { value: 'FILE', describe: 'Write it to this file' },
  open: { describe: 'Open the HTML page in your browser' },
} as const satisfies OptionTable;

export const INIT_OPTIONS = {
  providers: {
    value: 'A,B',
    kind: NAMES,
    describe: 'The provider to use, then its fallbacks; by default, those installed',
  },
  template: { value: 'NAME', describe: '`default`, [`review-loop` or `panel`](#ready-workflows)' },
  user: { describe: 'Write `~/.cli-router/config.yaml`' },
  force: { describe: 'Replace an existing config' },
} as const satisfies OptionTable;

export const SHOW_OPTIONS = {
  origins: { describe: 'List each value with the file and line that set it' },
} as const satisfies OptionTable;

export const DOCTOR_OPTIONS = {
  repair: { describe: 'Refresh the model cache' },
  probe: { describe: 'Send each provider a one-line prompt, which is billed' },
} as const satisfies OptionTable;

export const SERVE_OPTIONS = {
  port: {
    value: 'N',
    kind: count(0, 65_535),
    describe: 'Listen on this port; a free one by default',
  },
  ...DETACH_OPTION,
  ...BACKLOG_OPTIONS,
} as const satisfies OptionTable;

export const REVIEW_OPTIONS = {
  port: SERVE_OPTIONS.port,
  'no-open': { describe: 'Print the link, and open no browser' },
} as const satisfies OptionTable;

export const MCP_OPTIONS = {
  'read-only': { describe: 'Offer no delegate tool' },
  'print-config': { value: 'CLI', describe: 'Print how to register it with that agent' },
} as const satisfies OptionTable;

export const UNDO_OPTIONS = {
  yes: { short: 'y', describe: 'Do not ask first' },
  redo: { describe: 'Bring back what undo took out' },
} as const satisfies OptionTable;
