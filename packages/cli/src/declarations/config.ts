import { NAMES } from '@cli-router/core/internal';
import { command, type Group } from '../args/command.js';
import type { OptionTable } from '../args/option.js';
import { PLAN_OPTION } from './run-options.js';

export const INIT_OPTIONS = {
  providers: {
    value: 'A,B',
    kind: NAMES,
    describe: 'The providers to use; the installed ones by default',
    manual:
      'The first does the work, and the others are fallbacks; by default, those installed. Read-only stages leave out one that has no read-only mode, unless it is the only one.',
  },
  template: {
    value: 'NAME',
    describe: 'default, review-loop or panel',
    manual: '`default`, or one of the [ready workflows](configuration.md#ready-workflows)',
  },
  user: {
    describe: 'Write ~/.cli-router/config.yaml',
    manual:
      'Write your user config (a new one is `~/.cli-router/config.yaml`), not `./cli-router.yaml`',
  },
  force: { describe: 'Replace an existing config' },
} as const satisfies OptionTable;

export const INIT = command({
  name: 'init',
  summary: 'Write a starter config',
  options: INIT_OPTIONS,
  load: async () => (await import('../commands/init.js')).init,
});

export const CHECK = command({
  name: 'check',
  summary: 'Validate the config, or a plan file',
  manual: 'Validate the config, and with `--plan FILE` a plan. Needs no agent installed.',
  options: PLAN_OPTION,
  load: async () => (await import('../commands/check.js')).check,
});

export const SHOW_OPTIONS = {
  origins: { describe: 'List each value with the file and line that set it' },
} as const satisfies OptionTable;

export const CONFIG: Group = {
  name: 'config',
  summary: 'Show the config or its schema',
  subcommands: [
    command({
      name: 'show',
      summary: 'Print the merged config',
      manual: 'Print the config with all its [layers](configuration.md#layers) merged',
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
