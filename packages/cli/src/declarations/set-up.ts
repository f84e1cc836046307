import { command, type Job } from '../args/command.js';
import { CHECK, CONFIG, INIT } from './config.js';
import { DOCTOR, PROVIDERS, TOOLS } from './providers.js';

const COMPLETION = command({
  name: 'completion',
  summary: 'Print a bash or zsh completion script',
  load: async () => (await import('../commands/completion.js')).completion,
});

export const SET_UP: Job = {
  title: 'Set up',
  commands: [INIT, CHECK, DOCTOR, CONFIG, TOOLS, PROVIDERS, COMPLETION],
};
