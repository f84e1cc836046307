import type { GraphNode } from '@cli-router/core/internal';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Workspace } from '../workspace/workspace.js';

/** Who is asked, to do what, and where. */
export interface Audience {
  readonly node: GraphNode;
  /** Ends the prompt, as it is. */
  readonly closing?: string | undefined;
  readonly workspace: Workspace;
  readonly prepared: PreparedRoute;
}
