export { changedFiles, reversed, type ChangedFile, type ChangeSummary } from './changes.js';
export type { CallWatch, GitHost, GitOptions } from './git.js';
export type { Visibility } from './private-index.js';
export { Repository, type ListedWorktree } from './repository.js';
export { treeOf, type Change } from './snapshot.js';
export type { KeptCommit } from './submodules.js';
export { WorkingTree, type Mark } from './working-tree.js';
export type { WorkingTreeOptions } from './snapshotter.js';
