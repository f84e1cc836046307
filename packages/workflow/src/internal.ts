// For sibling packages only. Nothing here is promised to stay.
export { describeFindings, describeOutcome } from './api/describe-outcome.js';
export { readActivity, type RunActivity } from './history/activity.js';
export { diffsOf, isKept, readRunAt } from './history/runs.js';
export { commandChecks } from './checks/commands.js';
export { logExcerpt, showsFailure } from './checks/log-excerpt.js';
export { warningsIn } from './records/announce.js';
export { eventLine, openEventFile } from './records/event-file.js';
export { runReader } from './records/follow-run.js';
export { askToStop, readLatestActivity } from './records/remote.js';
export { isLocked, lock, lockRun, planLocksDir, sweepLocks, type Lock } from './records/lock.js';
export { readRunState, readSavedRun, savedPrompt } from './records/saved-run.js';
export { eventOf } from './state/event-of.js';
export type { RunEntry } from './state/fold.js';
export { manifestOf } from './state/manifest.js';
export { runReceipt } from './records/receipt.js';
export { keyOf, usageOf, type RunState } from './state/run-state.js';
export {
  goneWorktreesOfRun,
  makeWorktreeFolder,
  removeWorktreeFolder,
  worktreesOfRun,
} from './workspace/folders.js';
export { includedFiles, placeInWorktree, setUpWorktree } from './workspace/set-up.js';
export type { CommandCheck } from './checks/commands.js';
export { runShell, shellFailure } from './context/shell.js';
export { runOnFinish } from './run/on-finish.js';
export { prepareRun } from './prepare/prepare-run.js';
export { Secrets } from './prepare/secrets.js';
export { interruption, listFiles } from './state/failure.js';
export { pathInTree } from './workspace/set-up.js';
export { overrideRoute } from './prepare/routing.js';
export { countdown } from './progress/board.js';
export { describeNextStep } from './progress/next-step.js';
export { UNATTENDED_WAIT_SECONDS } from './options/wait-budget.js';
