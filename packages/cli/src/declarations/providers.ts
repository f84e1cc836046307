import { command, type Group } from '../args/command.js';
import type { OptionTable } from '../args/option.js';

export const DOCTOR_OPTIONS = {
  repair: { describe: 'Refresh the model cache' },
  probe: { describe: 'Send each provider a one-line prompt, which is billed' },
} as const satisfies OptionTable;

export const DOCTOR = command({
  name: 'doctor',
  summary: 'Check the config and each provider',
  options: DOCTOR_OPTIONS,
  load: async () => (await import('../commands/doctor.js')).doctor,
});

export const PROVIDERS: Group = {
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

export const TOOLS: Group = {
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
