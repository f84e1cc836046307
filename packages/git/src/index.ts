export { addBranch, branchTip, deleteBranch, moveBranch } from './branches.js';
export {
  changedFiles,
  changedPaths,
  only,
  readFileAt,
  reversed,
  summarise,
  without,
  type ChangedFile,
  type ChangeSummary,
} from './changes.js';
export {
  commitTree,
  headOf,
  isAncestor,
  treeOf,
  userIdentity,
  type CommitOptions,
} from './commits.js';
export { fastForward, settleFastForward } from './fast-forward.js';
export { Git, GitError, worktreeEnvironment, type GitHost, type GitOptions } from './git.js';
export { filesUnder, move, removeFolder, statOf, unprotect, withScratch } from './files.js';
export { headMoves, lastResetAt, type HeadMove } from './head-moves.js';
export { areStored, Holder } from './holder.js';
export { ignoredAt, isIgnoreFile } from './ignored.js';
export { mergeChange, mergeSnapshots, type Merged } from './merge.js';
export { missingFiles } from './missing.js';
export { writePatch } from './patch.js';
export type { Visibility } from './private-index.js';
export {
  forgetCopies,
  hasChangeOf,
  rememberCopies,
  replay,
  unmergedCommits,
  type Replayed,
} from './replay.js';
export { Repository, type ListedWorktree, type WorktreeStart } from './repository.js';
export type { Change } from './snapshot.js';
export type { KeptCommit } from './submodules.js';
export { restoreStash, stashEntries, stashTouchedAt, type StashEntry } from './stash.js';
export { countUntracked, type Untracked } from './untracked.js';
export type { CallWatch } from './watch-call.js';
export { WorkingTree, type Mark, type WorkingTreeOptions } from './working-tree.js';
