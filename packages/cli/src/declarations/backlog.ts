import type { Job } from '../args/command.js';

export const BACKLOG: Job = {
  title: 'Work through a task file',
  commands: [],
};
