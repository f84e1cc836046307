// For sibling packages only. Nothing here is promised to stay.
export { readActivity, type RunActivity } from './history/activity.js';
export { diffsOf, readRunAt } from './history/runs.js';
export { commandChecks } from './checks/commands.js';
export { logExcerpt } from './checks/log-excerpt.js';
export { newestRun } from './history/newest.js';
export { warningsIn } from './records/announce.js';
export { eventLine, openEventFile } from './records/event-file.js';
export { followRun, runReader } from './records/follow-run.js';
export { askToStop, readLatestActivity } from './records/remote.js';
export { isLocked, lock, lockRun, sweepLocks, type Lock } from './records/lock.js';
export { readRunState, readSavedRun, savedPrompt } from './records/saved-run.js';
export { eventOf } from './state/event-of.js';
export type { RunEntry } from './state/fold.js';
export { manifestOf } from './state/manifest.js';
export { runReceipt } from './records/receipt.js';
export { keyOf, usageOf, type RunState } from './state/run-state.js';
export { makeWorktreeFolder, removeWorktreeFolder, worktreesOfRun } from './workspace/folders.js';
export { includedFiles, placeInWorktree, setUpWorktree } from './workspace/set-up.js';
