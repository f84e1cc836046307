import type { Job } from '../args/command.js';

export const BACKGROUND: Job = {
  title: 'In the background',
  commands: [],
};
