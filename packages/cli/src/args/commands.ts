import type { Handler } from '../context.js';
import type { OptionName } from './options.js';

export interface Command {
  /** One word, or a group and a word. */
  readonly name: string;
  /** `<required>` or `[optional]`. */
  readonly operand?: string;
  readonly summary: string;
  readonly options?: readonly OptionName[];
  /** Each command's code is loaded only when it runs. */
  readonly load: () => Promise<Handler>;
}

const SETTINGS = [
  'cli',
  'model',
  'effort',
  'jobs',
  'budget',
  'wait-for-reset',
  'events',
  'yes',
] as const;
const START = ['workflow', 'stages', 'prompt-file', 'dry-run', 'worktree', ...SETTINGS] as const;

const start = async (): Promise<Handler> => (await import('../commands/start.js')).start;
const listRuns = async (): Promise<Handler> => (await import('../commands/runs-list.js')).list;
const listLimits = async (): Promise<Handler> => (await import('../commands/limits.js')).list;
const listProviders = async (): Promise<Handler> => (await import('../commands/providers.js')).list;

export const COMMANDS: readonly Command[] = [
  {
    name: 'run',
    operand: '[prompt]',
    summary: 'Run a workflow or a plan file',
    options: ['plan', ...START],
    load: start,
  },
  {
    name: 'plan',
    operand: '[prompt]',
    summary: 'Run the planner stage alone',
    options: START,
    load: start,
  },
  {
    name: 'implement',
    operand: '[prompt]',
    summary: 'Run the stages after the planner',
    options: START,
    load: start,
  },
  {
    name: 'resume',
    operand: '[id]',
    summary: 'Continue a run that stopped',
    options: ['approve', ...SETTINGS],
    load: async () => (await import('../commands/resume.js')).resume,
  },
  {
    name: 'tui',
    operand: '[prompt]',
    summary: 'Open the terminal UI (the default)',
    options: ['workflow'],
    load: async () => (await import('../commands/tui.js')).tui,
  },
  {
    name: 'init',
    summary: 'Write a starter config',
    options: ['providers', 'template', 'user', 'force'],
    load: async () => (await import('../commands/init.js')).init,
  },
  {
    name: 'check',
    summary: 'Validate the config, or a plan file',
    options: ['plan'],
    load: async () => (await import('../commands/check.js')).check,
  },
  {
    name: 'doctor',
    summary: 'Check the config and each provider',
    options: ['repair'],
    load: async () => (await import('../commands/doctor.js')).doctor,
  },
  {
    name: 'config show',
    summary: 'Print the merged config',
    load: async () => (await import('../commands/config.js')).show,
  },
  {
    name: 'config schema',
    summary: "Print the config's JSON Schema",
    load: async () => (await import('../commands/config.js')).schema,
  },
  {
    name: 'tools list',
    summary: 'List the configured tools',
    load: async () => (await import('../commands/tools.js')).list,
  },
  {
    name: 'tools test',
    operand: '<name>',
    summary: 'Run one tool on a short prompt',
    load: async () => (await import('../commands/tools.js')).test,
  },
  { name: 'providers', summary: 'List the built-in providers', load: listProviders },
  { name: 'providers list', summary: 'List the built-in providers', load: listProviders },
  {
    name: 'providers models',
    operand: '<name>',
    summary: "List a provider's models",
    load: async () => (await import('../commands/providers.js')).models,
  },
  { name: 'runs', summary: 'List, show and prune saved runs', options: ['limit'], load: listRuns },
  {
    name: 'runs list',
    summary: 'List saved runs, newest first',
    options: ['limit'],
    load: listRuns,
  },
  {
    name: 'runs show',
    operand: '<id>',
    summary: "Show a run; the id may be 'latest'",
    load: async () => (await import('../commands/runs-show.js')).show,
  },
  {
    name: 'runs diff',
    operand: '<id>',
    summary: "Print a run's whole change",
    load: async () => (await import('../commands/runs-diff.js')).diff,
  },
  {
    name: 'runs prune',
    summary: 'Remove old runs',
    options: ['keep', 'older-than'],
    load: async () => (await import('../commands/runs-prune.js')).prune,
  },
  { name: 'limits', summary: 'List or clear remembered usage limits', load: listLimits },
  { name: 'limits list', summary: 'List remembered usage limits', load: listLimits },
  {
    name: 'limits clear',
    summary: 'Forget them',
    load: async () => (await import('../commands/limits.js')).clear,
  },
  {
    name: 'stats',
    summary: 'Sum up past attempts by tool',
    load: async () => (await import('../commands/stats.js')).stats,
  },
  {
    name: 'completion',
    summary: 'Print a bash or zsh completion script',
    load: async () => (await import('../commands/completion.js')).completion,
  },
];

/** The groups that are no command by themselves. */
export const GROUPS: ReadonlyMap<string, string> = new Map([
  ['config', 'Show the config or its schema'],
  ['tools', 'List or test the configured tools'],
]);

export function subcommandsOf(group: string): Command[] {
  return COMMANDS.filter(({ name }) => name.startsWith(`${group} `));
}
