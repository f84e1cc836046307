import type { RouteHints, Stage } from '../config/types.js';
import type { GraphNode } from './graph.js';

/** The nodes that stand in for a stage with `race`. They are no part of the schedule. */
export interface RaceNodes {
  readonly entries: readonly GraphNode[];
  readonly judge: GraphNode | undefined;
}

export function raceNodes(node: GraphNode): RaceNodes | undefined {
  const { race } = node.stage;
  if (!race) return undefined;
  const names = new Set(['judge']);
  const entries = race.entries.map((pin) => {
    const stem = pin.cli ?? 'auto';
    let name = stem;
    for (let n = 2; names.has(name); n++) name = `${stem}-${n}`;
    names.add(name);
    return standIn(node, name, { pin, fallbacks: [], neverFallsBack: true });
  });
  if (typeof race.pick === 'string') return { entries, judge: undefined };
  return { entries, judge: standIn(node, 'judge', judgeStage(race.pick.judge)) };
}

function standIn(node: GraphNode, name: string, changes: Partial<Stage>): GraphNode {
  const stage = { ...node.stage, race: undefined, ...changes };
  return { ...node, key: `${node.key}/${name}`, stage, raceOf: node };
}

/** It keeps the stage's template, which is the task that it judges by. */
function judgeStage(pin: RouteHints): Partial<Stage> {
  return {
    pin,
    access: 'read-only',
    role: undefined,
    outputFile: undefined,
    updatesPlan: false,
    checks: [],
    onReject: undefined,
  };
}
