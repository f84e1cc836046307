// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { describeBacklogEntry } from './describe.js';
export { findDeliverer, runBranchStates, type BranchState } from './deliver/find.js';
export { findTask, matchTask, meansTask } from './records/find-task.js';
export { awaitBacklog, readBacklog, runsInUse, taskFileOf } from './records/catalog.js';
export { backlogRoot, folderAt } from './records/folder.js';
export { taskReceipt } from './records/receipt.js';
export * from './records/work.js';
export { applyEntry, type BacklogFact } from './state/fold.js';
export { budgetSpent, emptyState } from './state/state.js';
export { TASK_STATES } from './state/task-states.js';
export { projectNotes } from './state/handoffs.js';
export { readTaskText } from './tasks/file.js';
export { findTaskFiles, type FoundTaskFile } from './tasks/find.js';
export { pullRequestOfRun } from './records/run-pull-request.js';
