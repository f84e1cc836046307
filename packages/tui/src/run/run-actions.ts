// The keys for a run that has ended, which every screen that shows one offers.
import type { RunSummary } from '@cli-router/workflow/internal';
import type { KeyHelp } from '../ui/screen.js';

export const RUN_ACTIONS = {
  resume: { keys: ['r'], hint: 'resume', help: 'Resume the run, or answer what it asks' },
  diff: { keys: ['d'], hint: 'diff', help: "Read the run's change" },
  continue: { keys: ['c'], hint: 'continue', help: 'Follow up on the run with a new request' },
  undo: { keys: ['u'], hint: 'undo', help: "Take the run's change back out of your files" },
  merge: { keys: ['m'], hint: 'merge', help: "Merge the run's own branch into yours" },
} satisfies Record<string, KeyHelp>;

export type RunAction = keyof typeof RUN_ACTIONS;

type Ended = Pick<RunSummary, 'outcome' | 'branch'> & { readonly status: string | null };

/** Whether an action has a place on the hint line. The others work too, or say why they cannot. */
export function suits(action: string, { status, outcome, branch }: Ended): boolean {
  const mayHaveChanged = outcome !== 'answered' && outcome !== 'no_change';
  const isFinished = status === 'succeeded' || status === 'failed';
  switch (action) {
    case 'resume':
      return status !== 'succeeded' && status !== 'running';
    case 'diff':
      return mayHaveChanged;
    case 'continue':
      return isFinished && outcome !== 'answered';
    case 'undo':
      return isFinished && mayHaveChanged && branch === null;
    case 'merge':
      return status === 'succeeded' && mayHaveChanged && branch !== null;
    default:
      return true;
  }
}
