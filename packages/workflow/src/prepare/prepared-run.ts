import type { Graph, Plan, Workflow } from '@cli-router/core/internal';
import type { Manifest, ParentRun, ProjectCheck } from '@cli-router/store/internal';
import type { Host, RunSettings } from '../options/host.js';
import type { RunCommands } from './commands.js';
import type { Vars } from './launch.js';
import type { RouteTable } from './routing.js';
import type { Secrets } from './secrets.js';

/** A request, resolved down to routes. Making one starts and writes nothing. */
export interface PreparedRun {
  readonly host: Host;
  readonly settings: RunSettings;
  readonly command: Manifest['command'];
  readonly workflow: Workflow;
  readonly plan: Plan | undefined;
  readonly selection: readonly string[] | undefined;
  readonly graph: Graph;
  readonly commands: RunCommands;
  readonly projectChecks: readonly ProjectCheck[];
  readonly routes: RouteTable;
  readonly secrets: Secrets;
  readonly prompt: string;
  readonly vars: Vars;
  /** What `{plan_path}` starts as. */
  readonly planFile: string;
  readonly onBranch: boolean;
  /** Its changes must be known whatever `track_changes` says: `required` by a guard or a race, or `wanted` by a template. */
  readonly needsGit: 'required' | 'wanted' | undefined;
  readonly parent?: ParentRun;
  readonly jobs: number;
  readonly budget: number | undefined;
  readonly warnings: readonly string[];
}
