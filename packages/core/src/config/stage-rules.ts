import { ancestorsOf, directDependencies, findCycle } from '../graph/dependencies.js';
import type { Scope } from './scope.js';
import type { Stage } from './types.js';

export interface PlacedStage {
  readonly stage: Stage;
  readonly scope: Scope;
  /** Where its dependencies are written, if not at its own `depends_on`. */
  readonly dependencyScope?: Scope;
}

/** The rules that hold between the stages of one workflow or plan. */
export function checkStages(placed: readonly PlacedStage[]): void {
  const byId = new Map<string, PlacedStage>();
  for (const entry of placed) {
    const { id } = entry.stage;
    if (byId.has(id)) entry.scope.at('id').error(`the stage id '${id}' is used twice.`);
    else byId.set(id, entry);
  }
  const known = (id: string, scope: Scope): boolean => {
    if (!byId.has(id)) scope.unknown('stage', id, () => byId.keys());
    return byId.has(id);
  };
  for (const { stage, scope } of placed) {
    stage.after?.forEach((id, index) => known(id, scope.at('depends_on', index)));
  }

  const dependencies = directDependencies([...byId.values()].map(({ stage }) => stage));
  const cycle = findCycle(dependencies);
  const culprit = cycle?.map((id) => byId.get(id)).find((entry) => entry?.stage.needs.length);
  if (cycle && culprit) {
    (culprit.dependencyScope ?? culprit.scope.at('depends_on')).error(
      `dependency cycle: ${cycle.join(' -> ')}. A stage without depends_on follows the one before it.`,
    );
  }

  for (const { stage, scope } of placed) {
    if (!stage.onReject) continue;
    if (stage.checks.length === 0 && !stage.projectChecks)
      scope.at('on_reject').warn('has no effect without checks.');
    const { retryFrom } = stage.onReject;
    const place = scope.at('on_reject', 'retry_from');
    if (retryFrom === stage.id || !known(retryFrom, place)) continue;
    if (!ancestorsOf(stage.id, dependencies).has(retryFrom)) {
      place.error(`'${retryFrom}' must be this stage or one that runs before it.`);
    }
  }
}
