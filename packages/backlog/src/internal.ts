// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { describeBacklogEntry } from './describe.js';
export { goneBranches } from './deliver/run-branches.js';
export { unmergedRuns } from './deliver/run-branches.js';
export { findDeliverer } from './deliver/find.js';
export { findTask, matchTask } from './records/find-task.js';
export { awaitBacklog, readBacklog, taskFileOf } from './records/catalog.js';
export { backlogRoot, folderAt } from './records/folder.js';
export { runsInUse } from './records/runs-in-use.js';
export * from './records/work.js';
export type { BacklogFact } from './state/fold.js';
export { applyEntry } from './state/fold.js';
export { emptyState } from './state/state.js';
export { TASK_STATES } from './state/task-states.js';
export { projectNotes } from './state/handoffs.js';
export { readTaskText } from './tasks/file.js';
export { findTaskFiles, type FoundTaskFile } from './tasks/find.js';
export { budgetSpent } from './state/state.js';
