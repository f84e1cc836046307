import type { Place } from '@cli-router/core';
import type { WorkingTree } from '../git/working-tree.js';

export type { Mark } from '../git/working-tree.js';

/** Where a stage runs. */
export interface Workspace {
  /** What stands for the folder and environment in which the run was started. */
  readonly place: Place;
  /** `undefined` when the run does not use git. */
  readonly tree: WorkingTree | undefined;
  /** Other stages may be at work in the same tree. */
  readonly shared: boolean;
  /** The files that kept this stage's earlier work from being brought along. */
  readonly clashes: readonly string[];
}
