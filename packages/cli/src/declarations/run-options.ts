import {
  RESUME_OPTIONS,
  ROUTE_OPTIONS,
  RUN_SETTINGS,
  START_OPTIONS,
} from '@cli-router/core/internal';
import { flagsOf, type OptionTable } from '../args/option.js';
import { DETACH_OPTION } from './background.js';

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
export const SETTING_OPTIONS = { ...flagsOf(ROUTE_OPTIONS), ...flagsOf(RUN_SETTINGS) } as const;

export const WORKFLOW_OPTION = { workflow: START_OPTIONS.workflow } as const;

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

export const START_FLAGS = {
  ...DETACH_OPTION,
  ...flagsOf(START_OPTIONS),
  ...PROMPT_FILE_OPTION,
  'dry-run': {
    describe: 'Show the routes, and start nothing',
    manual: "Show each stage's route and command; start and write nothing",
  },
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

export const CONTINUE_FLAGS = {
  ...DETACH_OPTION,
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
