// Each option of a run, once. Its flag, help, docs, type, validation and saved form follow from here.
import {
  count,
  DOLLARS,
  FRACTION,
  NAMES,
  NAMES_OR_NONE,
  oneOf,
  SECONDS,
  VARIABLES,
  WORDS,
} from './kinds.js';
import type { SharedOptions, ValuesOf } from './option.js';

/** The library takes these as `route`. */
export const ROUTE_OPTIONS = {
  cli: { flag: 'cli', value: 'NAME', describe: 'The tool for stages that name none' },
  model: { flag: 'model', value: 'NAME', describe: 'The model for stages that name none' },
  effort: { flag: 'effort', value: 'LEVEL', describe: 'The effort for stages that name none' },
} as const satisfies SharedOptions;

/** Set when a run starts, and saved with it. A resume keeps each unless it sets it anew. */
export const RUN_SETTINGS = {
  /** For the stages that have no list of their own. `auto` is every other installed provider. */
  fallback: {
    flag: 'fallback',
    value: 'A,B',
    kind: NAMES_OR_NONE,
    describe: 'The [fallbacks](agents.md#fallback) for stages that list none, or `auto`',
  },
  /** The text for each `{vars.name}`, over the config's. */
  vars: {
    flag: 'var',
    value: 'NAME=VALUE',
    kind: VARIABLES,
    describe: 'Fill [`{vars.NAME}`](#placeholders); may repeat',
  },
  /** Shell commands that the last edit stage must make pass, in a fix loop of three rounds. */
  checks: {
    flag: 'check',
    value: 'CMD',
    kind: WORDS,
    repeats: true,
    describe: 'A [command](evidence.md#checks) that the work must pass',
  },
  /** A shell command for each new worktree, in place of `worktree_setup`. */
  setup: {
    flag: 'setup',
    value: 'CMD',
    kind: WORDS,
    describe: 'A command that [sets up](evidence.md#checks) each worktree',
  },
  race: {
    flag: 'race',
    value: 'A,B',
    kind: NAMES,
    describe: '[Race](runs.md#races) these tools on the last edit stage',
  },
  jobs: { flag: 'jobs', value: 'N', kind: count(1), describe: 'How many stages may run at once' },
  /** In US dollars. */
  budget: {
    flag: 'budget',
    value: 'USD',
    kind: DOLLARS,
    describe: '[Stop](agents.md#a-budget) once this much is spent',
  },
  /** The fraction of each quota window to leave alone. */
  reserve: {
    flag: 'reserve',
    value: 'PERCENT',
    kind: FRACTION,
    describe: 'Leave this much of each [quota](agents.md#a-reserve), such as 30%',
  },
  waitForResetSeconds: {
    flag: 'wait-for-reset',
    value: 'DURATION',
    kind: SECONDS,
    describe: 'Wait this long for limits and outages, such as 6h',
  },
  noSandbox: { flag: 'no-sandbox', describe: 'Run without [the sandbox](security.md#the-sandbox)' },
  approveAll: { flag: 'yes', short: 'y', describe: 'Approve every stage in advance' },
} as const satisfies SharedOptions;

/** What a run is, which a resume cannot change. */
export const START_OPTIONS = {
  workflow: {
    flag: 'workflow',
    value: 'NAME',
    abbreviates: true,
    describe: 'Run this workflow instead of `default`',
  },
  /** The stages to run, in this order, even if they are disabled. */
  stages: {
    flag: 'stages',
    value: 'A,B',
    kind: NAMES,
    abbreviates: true,
    describe: 'Run these stages, in this order',
  },
  worktree: { flag: 'worktree', describe: 'Work on a new git branch, not in the checkout' },
} as const satisfies SharedOptions;

/** What one resume does before the run goes on. */
export const RESUME_OPTIONS = {
  approve: { flag: 'approve', describe: 'Approve the stage at which the run paused' },
  answer: { flag: 'answer', value: 'TEXT', kind: WORDS, describe: "Answer the agent's question" },
  note: {
    flag: 'note',
    value: 'TEXT',
    kind: WORDS,
    describe: "Add this to the next agent's prompt",
  },
  /** Runs this stage and all that depend on it again, even in a run that succeeded. */
  from: { flag: 'from', value: 'STAGE', kind: WORDS, describe: 'Run again from this stage on' },
  readOnlyChanges: {
    flag: 'read-only-changes',
    value: 'keep|undo',
    kind: oneOf(['keep', 'undo']),
    describe:
      'Settle [what a read-only stage changed](runs.md#when-a-read-only-stage-changes-files)',
  },
  /** For a fix loop that has ended. */
  rounds: { flag: 'rounds', value: 'N', kind: count(1), describe: 'Give a fix loop N more rounds' },
} as const satisfies SharedOptions;

export type Settings = ValuesOf<typeof RUN_SETTINGS>;

type SnakeCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${SnakeCase<Rest>}`
  : '';

/** The settings as `request` in `run.yaml` has them. */
export type SavedSettings = { [Name in keyof Settings as SnakeCase<Name>]: Settings[Name] };

const SAVED_NAMES = Object.keys(RUN_SETTINGS).map(
  (name) => [name, name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)] as const,
);

export function toSavedSettings(settings: Settings): SavedSettings {
  return Object.fromEntries(
    SAVED_NAMES.map(([name, saved]) => {
      const value: unknown = Reflect.get(settings, name);
      // JSON has no infinity.
      return [saved, value === Infinity ? Number.MAX_SAFE_INTEGER : value];
    }),
  );
}

export function fromSavedSettings(request: SavedSettings): Settings {
  return Object.fromEntries(
    SAVED_NAMES.map(([name, saved]) => [name, Reflect.get(request, saved)]),
  );
}

export const PRUNE_RULES = {
  keep: { flag: 'keep', value: 'N', kind: count(0), describe: 'Keep the newest N' },
  olderThanSeconds: {
    flag: 'older-than',
    value: 'DURATION',
    kind: SECONDS,
    describe: 'Remove only runs older than this, such as 30d',
  },
} as const satisfies SharedOptions;
