import type { Place } from '@cli-router/core/internal';
import type { WorkingTree } from '@cli-router/git/internal';

export type { Mark } from '@cli-router/git/internal';

/** Where a stage runs. */
export interface Workspace {
  /** What stands for the folder and environment in which the run was started. */
  readonly place: Place;
  /** `undefined` when the run does not use git. */
  readonly tree: WorkingTree | undefined;
  /** Other stages may be at work in the same tree. */
  readonly shared: boolean;
  /** Why this stage's earlier work could not be brought along. */
  readonly lost?: string | undefined;
}
