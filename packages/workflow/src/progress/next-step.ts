import type { NextStep } from '@cli-router/store/internal';

const COMMANDS: Readonly<Record<NextStep, (id: string) => string>> = {
  answer: (id) => `To answer: cli-router resume ${id} --answer "..."`,
  approve: (id) => `To go on: cli-router resume ${id} --approve`,
  accept: (id) => `To accept it: cli-router accept ${id}`,
  resume: (id) => `To go on from here: cli-router resume ${id}`,
  add_rounds: (id) => `To try again: cli-router resume ${id} --rounds 2 --note "..."`,
  raise_budget: (id) => `To go on: cli-router resume ${id} --budget USD`,
  undo_changes: (id) => `To take that back: cli-router resume ${id} --read-only-changes undo`,
  keep_changes: (id) => `To go on with it: cli-router resume ${id} --read-only-changes keep`,
  add_check: (id) =>
    `To have it checked: cli-router continue ${id} "Make the tests pass" --check "YOUR TEST COMMAND"`,
  read_diff: (id) => `To read the change: cli-router runs diff ${id}`,
  merge: (id) => `To bring it into your branch: cli-router merge ${id}`,
  follow_up: (id) => `To say more: cli-router continue ${id} "..."`,
};

/** What a run that has stopped needs from its user, with the command to type. */
export function describeNextStep(step: NextStep, runId: string): string {
  return COMMANDS[step](runId);
}
