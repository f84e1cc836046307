import { command, type Job, type Operand } from '../args/command.js';
import {
  ASK_FLAGS,
  CONTINUE_FLAGS,
  RUN_OPTIONS,
  START_FLAGS,
  RESUME_FLAGS,
  WORKFLOW_OPTION,
  UNDO_OPTIONS,
} from './options.js';

const PROMPT: Operand = { name: 'prompt', optional: true, isText: true };

export const RUN: Job = {
  title: 'Run one task',
  commands: [
    command({
      name: 'run',
      operands: [PROMPT],
      summary: 'Run a workflow or a plan file',
      manual: 'Run the enabled stages of a workflow, or a [plan file](plans.md)',
      options: RUN_OPTIONS,
      load: async () => (await import('../commands/start.js')).start,
    }),
    command({
      name: 'plan',
      operands: [PROMPT],
      summary: 'Run the planner stage alone',
      manual: 'Run the stage `planner`, else the first',
      options: START_FLAGS,
      load: async () => (await import('../commands/start.js')).start,
    }),
    command({
      name: 'implement',
      operands: [PROMPT],
      summary: 'Run the stages after the planner',
      manual:
        'Run the enabled stages after that one. Needs the plan file. With no prompt, uses the request of the run that wrote it.',
      options: START_FLAGS,
      load: async () => (await import('../commands/start.js')).start,
    }),
    command({
      name: 'resume',
      operands: [{ name: 'id', optional: true }],
      summary: 'Continue a run that stopped',
      manual: '[Continue a run](unattended.md#resume) that stopped; the newest by default',
      options: RESUME_FLAGS,
      load: async () => (await import('../commands/resume.js')).resume,
    }),
    command({
      name: 'continue',
      operands: [{ name: 'id', optional: true }, PROMPT],
      summary: 'Send a task back, or follow up on a run',
      manual:
        '[Give a task your words](sending-back.md#continue), or [follow up](outcomes.md#after-a-run) on a finished run; the latest run by default',
      options: CONTINUE_FLAGS,
      load: async () => (await import('../commands/continue.js')).followUp,
    }),
    command({
      name: 'undo',
      operands: [{ name: 'id', optional: true }],
      summary: "Take a run's change out of the checkout",
      manual:
        "[Take a run's change back](worktrees.md#undo) out of the checkout; the newest by default",
      options: UNDO_OPTIONS,
      load: async () => (await import('../commands/undo.js')).undo,
    }),
    command({
      name: 'ask',
      operands: [PROMPT],
      summary: 'Ask an agent, which may only read',
      manual: 'Ask an agent that may only read, and print its answer alone',
      options: ASK_FLAGS,
      load: async () => (await import('../commands/ask.js')).ask,
    }),
    command({
      name: 'tui',
      operands: [PROMPT],
      summary: 'Open the terminal UI (the default)',
      manual: 'Open the [terminal UI](tui.md), as does `cli-router` alone',
      options: WORKFLOW_OPTION,
      load: async () => (await import('../commands/tui.js')).tui,
    }),
  ],
};
