import { assign, changeData, type Config, type Stage } from '@cli-router/core/internal';
import { stageAt } from './inherited.js';

/** A copy of a library's stage that fits among `stages`: its id is free, and it names only them. */
export function copyOf(
  config: Config,
  template: Stage,
  stages: readonly Stage[],
): { readonly id: string } {
  const taken = new Set(stages.map(({ id }) => id));
  let id = template.id;
  for (let n = 2; taken.has(id); n++) id = `${template.id}-${n}`;

  const changes = [assign(['id'], id)];
  if (template.after?.some((other) => !taken.has(other))) {
    const known = template.after.filter((other) => taken.has(other));
    changes.push(assign(['depends_on'], known.length > 0 ? known : undefined));
  }
  const retryFrom = template.onReject?.retryFrom;
  if (retryFrom !== undefined && (retryFrom === template.id || !taken.has(retryFrom))) {
    changes.push(assign(['on_reject', 'retry_from'], undefined));
  }
  // These follow from the id `planner`, which the copy has lost.
  if (template.id === 'planner' && id !== template.id) {
    changes.push(
      assign(['access'], template.access),
      assign(['updates_plan'], template.updatesPlan),
    );
  }
  const raw = stageAt(config, ['stage_library', config.stageLibrary.indexOf(template)]);
  return changes.reduce(changeData, raw) as { readonly id: string };
}
