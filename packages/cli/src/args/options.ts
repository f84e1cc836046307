export interface OptionSpec {
  readonly describe: string;
  /** What its value is called in messages; a flag has none. */
  readonly value?: string;
}

export const OPTIONS = {
  config: { value: 'PATH', describe: 'Use this config file' },
  json: { describe: 'Print one JSON object' },
  strict: { describe: 'Treat every warning as an error' },
  quiet: { describe: 'Show no progress' },
  version: { describe: 'Show the version' },
  help: { describe: 'Show help' },

  workflow: { value: 'NAME', describe: "The workflow; 'default' by default" },
  stages: { value: 'A,B', describe: 'Run these stages, in this order' },
  plan: { value: 'FILE', describe: 'A plan file; - for stdin' },
  'prompt-file': { value: 'PATH', describe: 'Read the prompt from a file; - for stdin' },
  cli: { value: 'NAME', describe: 'The tool for stages that pin none' },
  model: { value: 'NAME', describe: 'The model for stages that pin none' },
  effort: { value: 'LEVEL', describe: 'The effort for stages that pin none' },
  'dry-run': { describe: 'Show the routes, and start nothing' },
  jobs: { value: 'N', describe: 'How many stages may run at once' },
  worktree: { describe: 'Work on a new git branch, not in the checkout' },
  budget: { value: 'USD', describe: 'Start nothing once this much is spent' },
  'wait-for-reset': { value: 'DURATION', describe: 'Wait this long for usage limits, such as 6h' },
  events: { value: 'PATH', describe: 'Append events as JSON lines; - for stdout' },
  yes: { describe: 'Approve every stage in advance' },
  approve: { describe: 'Approve the stage at which the run paused' },

  limit: { value: 'N', describe: 'List only the newest N' },
  keep: { value: 'N', describe: 'Keep the newest N' },
  'older-than': { value: 'DURATION', describe: 'Remove only runs older than this, such as 30d' },
  providers: { value: 'A,B', describe: 'The providers to use; the installed ones by default' },
  template: { value: 'NAME', describe: 'default, review-loop or panel' },
  user: { describe: 'Write ~/.cli-router/config.yaml' },
  force: { describe: 'Replace an existing config' },
  repair: { describe: 'Refresh the model cache' },
} as const satisfies Record<string, OptionSpec>;

export type OptionName = keyof typeof OPTIONS;

export type ValueOption = {
  [Name in OptionName]: (typeof OPTIONS)[Name] extends { value: string } ? Name : never;
}[OptionName];

export type Options = {
  readonly [Name in OptionName]?: Name extends ValueOption ? string : boolean;
};

export const GLOBAL_OPTIONS: readonly OptionName[] = [
  'config',
  'json',
  'strict',
  'quiet',
  'version',
  'help',
];

export function specOf(name: string): OptionSpec | undefined {
  return Object.hasOwn(OPTIONS, name) ? OPTIONS[name as OptionName] : undefined;
}
