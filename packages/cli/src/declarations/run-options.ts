import type { OptionTable } from '../args/option.js';
import { count, DOLLARS, NAMES, SECONDS } from '../args/values.js';

/** Of every command that `runInTerminal` serves. */
export const TERMINAL_OPTIONS = {
  events: {
    value: 'PATH',
    describe: 'Append events as JSON lines; - for stdout',
    manual:
      'Append [events](records.md#events) to a file. With `-` they go to stdout, and the summary to stderr.',
  },
} as const satisfies OptionTable;

/** May be set when a run starts, and set anew when it is resumed. */
export const SETTING_OPTIONS = {
  cli: { value: 'NAME', describe: 'The tool for stages that pin none' },
  model: { value: 'NAME', describe: 'The model for stages that pin none' },
  effort: { value: 'LEVEL', describe: 'The effort for stages that pin none' },
  jobs: { value: 'N', kind: count(1), describe: 'How many stages may run at once' },
  budget: { value: 'USD', kind: DOLLARS, describe: 'Start nothing once this much is spent' },
  'wait-for-reset': {
    value: 'DURATION',
    kind: SECONDS,
    describe: 'Wait this long for usage limits, such as 6h',
  },
  yes: { short: 'y', describe: 'Approve every stage in advance' },
} as const satisfies OptionTable;

export const WORKFLOW_OPTION = {
  workflow: { value: 'NAME', abbreviates: true, describe: "The workflow; 'default' by default" },
} as const satisfies OptionTable;

export const PLAN_OPTION = {
  plan: {
    value: 'FILE',
    describe: 'A plan file; - for stdin',
    manual: 'A [plan file](plans.md); `-` for stdin',
  },
} as const satisfies OptionTable;

export const PROMPT_FILE_OPTION = {
  'prompt-file': {
    value: 'PATH',
    describe: 'Read the prompt from a file; - for stdin',
    manual: 'The prompt, as UTF-8 of up to 32 MB; `-` for stdin',
  },
} as const satisfies OptionTable;

export const START_OPTIONS = {
  ...WORKFLOW_OPTION,
  stages: {
    value: 'A,B',
    kind: NAMES,
    abbreviates: true,
    describe: 'Run these stages, in this order',
  },
  ...PROMPT_FILE_OPTION,
  'dry-run': {
    describe: 'Show the routes, and start nothing',
    manual: "Show each stage's route and command; start and write nothing",
  },
  worktree: { describe: 'Work on a new git branch, not in the checkout' },
  ...SETTING_OPTIONS,
  ...TERMINAL_OPTIONS,
} as const satisfies OptionTable;

export const RUN_OPTIONS = { ...PLAN_OPTION, ...START_OPTIONS } as const;

export const RESUME_OPTIONS = {
  approve: { describe: 'Approve the stage at which the run paused' },
  ...SETTING_OPTIONS,
  ...TERMINAL_OPTIONS,
} as const satisfies OptionTable;
