import { command, type Job, type Operand } from '../args/command.js';
import { LOGS_OPTIONS, STATUS_OPTIONS, STOP_OPTIONS } from './options.js';

const ID: Operand = { name: 'id', optional: true };

export const BACKGROUND: Job = {
  title: 'In the background',
  commands: [
    command({
      name: 'status',
      summary: 'Show what is live here, and what needs you',
      manual: 'Show [what is live here](background.md#status), and what needs you',
      options: STATUS_OPTIONS,
      load: async () => (await import('../commands/status.js')).status,
    }),
    command({
      name: 'logs',
      operands: [ID],
      summary: 'Print what happened in a run or backlog',
      options: LOGS_OPTIONS,
      load: async () => (await import('../commands/logs.js')).logs,
    }),
    command({
      name: 'wait',
      operands: [ID],
      summary: 'Wait for its end, and exit as it did',
      load: async () => (await import('../commands/wait.js')).wait,
    }),
    command({
      name: 'stop',
      operands: [ID],
      summary: 'End it as Ctrl+C would',
      manual: 'End it as Ctrl+C would, and return once its agents are gone',
      options: STOP_OPTIONS,
      load: async () => (await import('../commands/stop.js')).stop,
    }),
  ],
};
