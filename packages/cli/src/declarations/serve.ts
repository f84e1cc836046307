import type { Job } from '../args/command.js';

export const SERVE: Job = {
  title: 'For other programs',
  commands: [],
};
