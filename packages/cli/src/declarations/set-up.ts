import { command, type Group, type Job } from '../args/command.js';
import { DOCTOR_OPTIONS, INIT_OPTIONS, PLAN_OPTION, SHOW_OPTIONS } from './options.js';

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

export const SET_UP: Job = {
  title: 'Set up',
  commands: [INIT, CHECK, DOCTOR, CONFIG, TOOLS, PROVIDERS, COMPLETION],
};
