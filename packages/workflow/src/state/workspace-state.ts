import type { AttemptStart } from '@cli-router/store/internal';

export interface Snapshots {
  readonly from: string;
  readonly to: string;
}

/** A change that a stage made in the run's main tree, or that was merged into it. */
export interface MergedWork extends Snapshots {
  readonly key: string;
  /** The attempt that made it, if that worked in the main tree itself. */
  readonly by?: Pick<AttemptStart, 'stage_id' | 'key' | 'round' | 'attempt'> | undefined;
  /** The protected files in it, which the tree is not meant to keep. */
  readonly refused?: readonly string[];
}

/** What a run knows of its tree beyond `run.yaml`. */
export interface WorkspaceState {
  /** Oldest first. */
  readonly work?: readonly MergedWork[] | undefined;
  readonly work_missing?: boolean | undefined;
  /** The checkout's commit when the run began; `null` if it had none. */
  readonly first_head?: string | null | undefined;
  /** The checkout before and after `undo`. */
  readonly undo?: Snapshots | undefined;
}
