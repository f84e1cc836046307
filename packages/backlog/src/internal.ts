// For sibling packages only. Nothing here is promised to stay.
export { goneBranches } from './merge/gone-branches.js';
export { backlogRoot, folderAt } from './records/catalog.js';
export { lockBacklog, type OpenBacklog } from './records/open-backlog.js';
export type { BacklogFact } from './state/entries.js';
export { applyEntry, foldBacklog } from './state/fold.js';
export { emptyState } from './state/state.js';
