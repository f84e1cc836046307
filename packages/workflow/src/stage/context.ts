import type { GraphNode, Mutex } from '@cli-router/core/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import type { AttemptContext } from '../attempt/run-attempt.js';
import type { Uses } from '../context/context.js';
import type { WaitBudget } from '../options/wait-budget.js';
import type { Verdict } from '../state/facts/attempt.js';
import type { RunVerifier } from '../verify/run-verifier.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Workspaces } from '../workspace/workspaces.js';

/** What the stages of one run share, beyond the run's own parts. */
interface StageParts {
  readonly workspaces: Workspaces;
  readonly verifier: RunVerifier;
  readonly waitBudget: WaitBudget;
  /** The user is asked one thing at a time. */
  readonly questions: Mutex;
  /** Holds an answer whose checks have passed; a verdict keeps its work from being merged. */
  readonly beforeMerge?: (answered: Answered) => Promise<Verdict | undefined>;
  /** Ends the prompt, as it is. */
  readonly closing?: string;
}

export type StageContext = AttemptContext &
  StageParts &
  Uses<'graph' | 'settings' | 'prompt' | 'vars' | 'planFile'>;

/** An answered attempt as it now stands, and where it worked. */
export interface Answered {
  readonly node: GraphNode;
  readonly workspace: Workspace;
  readonly attempt: AttemptRecord;
}
