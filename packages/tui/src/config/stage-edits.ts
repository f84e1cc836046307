import {
  assign,
  changeData,
  findWorkflow,
  RouterError,
  valueAt,
  type Change,
  type Config,
  type KeyPath,
  type Stage,
} from '@cli-router/core/internal';
import type { Edit } from './config-file.js';
import { stageAt } from './inherited.js';

/** A workflow's stages, and how to address them in the file. */
export interface StageList {
  readonly stages: readonly Stage[];
  /** Finds a stage by its id, since its place may have changed on disk. */
  readonly find: (id: string) => { readonly stage: Stage; readonly index: number };
  readonly path: (...keys: KeyPath) => KeyPath;
  /** A value as it is written, before it is normalised. */
  readonly raw: (...keys: KeyPath) => unknown;
}

export type StageEdit = (list: StageList) => readonly Change[];

/** Lists are not merged, so an edit to stages that the file lacks starts from a copy of them. */
export function inWorkflow(name: string, edit: StageEdit): Edit {
  return (config, written) => {
    const { stages } = findWorkflow(config, name);
    const path = (...keys: KeyPath): KeyPath => ['workflows', name, 'stages', ...keys];
    const raw = (...keys: KeyPath): unknown => valueAt(config.effective, path(...keys));
    const find: StageList['find'] = (id) => {
      const index = stages.findIndex((stage) => stage.id === id);
      const stage = stages[index];
      if (!stage) throw new RouterError('usage', `The stage '${id}' is no longer in the config.`);
      return { stage, index };
    };
    const changes = edit({ stages, find, path, raw });
    const isWritten = Array.isArray(valueAt(written, path()));
    if (isWritten || changes.length === 0) return changes;
    const copies = stages.map((_, index) => stageAt(config, path(index)));
    return [assign(path(), copies), ...changes];
  };
}

export function toggleStage(id: string): StageEdit {
  return ({ find, path }) => {
    const { stage, index } = find(id);
    return [assign(path(index, 'enabled'), stage.enabled ? false : undefined)];
  };
}

export function moveStage(id: string, by: -1 | 1): StageEdit {
  return ({ stages, find, path }) => {
    const { index } = find(id);
    return stages[index + by] ? [{ kind: 'swap', path: path(Math.min(index, index + by)) }] : [];
  };
}

/** The stages that depended on the stage depend on what it did; a loop that started at it gets shorter. */
export function removeStage(id: string): StageEdit {
  return ({ stages, find, path }) => {
    const { stage: removed, index } = find(id);
    if (stages.length === 1) throw new RouterError('usage', 'A workflow needs at least one stage.');
    const previous = stages[index - 1];
    const inherited = removed.after ?? (previous ? [previous.id] : []);
    const mended = stages.flatMap(({ access, after, onReject }, at) => {
      const bridged = new Set(after?.flatMap((other) => (other === id ? inherited : other)));
      // A reviewer that went back to itself would be paid to read the same work until it gave in.
      const dropped = access === 'edit' ? ['on_reject', 'retry_from'] : ['on_reject'];
      return [
        ...(after?.includes(id) ? [assign(path(at, 'depends_on'), [...bridged])] : []),
        ...(onReject?.retryFrom === id ? [assign(path(at, ...dropped), undefined)] : []),
      ];
    });
    return [...mended, { kind: 'remove', path: path(index) }];
  };
}

export function insertStage(after: string | undefined, stage: object): StageEdit {
  return ({ find, path }) => [
    { kind: 'insert', path: path(after === undefined ? 0 : find(after).index + 1), value: stage },
  ];
}

/** `cli` is `undefined` to leave the choice to the workflow. */
export function changeStage(
  id: string,
  { template, cli }: { readonly template: string | undefined; readonly cli: string | undefined },
): StageEdit {
  return ({ find, path, raw }) => {
    const { stage, index } = find(id);
    const changes =
      template === undefined
        ? []
        : [
            assign(path(index, 'input_template'), template),
            assign(path(index, 'input_file'), undefined),
          ];
    if (cli === stage.pin.cli) return changes;
    const [key, synonym] = raw(index, 'cli') === undefined ? ['tool', 'cli'] : ['cli', 'tool'];
    // The stage's own model and effort were chosen for the old tool, and would override the new one's.
    const stale = [synonym, 'model', 'effort'].map((name) => assign(path(index, name), undefined));
    return [...changes, assign(path(index, key), cli), ...stale];
  };
}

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
  // These two settings follow from the id `planner`, which the copy has lost.
  if (template.id === 'planner' && id !== template.id) {
    changes.push(
      assign(['access'], template.access),
      assign(['updates_plan'], template.updatesPlan),
    );
  }
  const raw = stageAt(config, ['stage_library', config.stageLibrary.indexOf(template)]);
  return changes.reduce(changeData, raw) as { readonly id: string };
}
