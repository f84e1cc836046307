// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export {
  addBranch,
  branchTip,
  checkoutOfBranch,
  deleteBranch,
  moveBranch,
  commitTree,
  emptyTree,
  headOf,
  isAncestor,
  userIdentity,
} from './commits.js';
export { changedPaths, only, readFileAt, sizeAt, summarise, without } from './changes.js';
export { fastForward, settleFastForward } from './fast-forward.js';
export {
  move,
  namesIn,
  occupant,
  removeFolder,
  statOf,
  unprotect,
  withScratch,
  writeByRename,
} from './files.js';
export { BIG_FILE_BYTES, Git, GitError, worktreeEnvironment } from './git.js';
export { headMoves, lastingMoves } from './head-moves.js';
export { areStored, Holder } from './holder.js';
export { takingBack, countUntracked } from './ignored.js';
export { listAbout } from './known.js';
export { mergeChange, mergeSnapshots, missingFiles, type Merged } from './merge.js';
export { writePatch } from './patch.js';
export { forgetCopies, hasChangeOf, rememberCopies, replay, unmergedCommits } from './replay.js';
export { clearStaleLock } from './stale-lock.js';
export { isCommit } from './snapshot.js';
export { ROUTER_SUFFIX, type Submodules, type WorktreeFiles } from './worktree-files.js';
export { changedFilesHolding, commitHolds } from './search.js';
export { changedEntries, withFiles } from './entries.js';
