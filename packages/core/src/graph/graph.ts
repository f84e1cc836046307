import type { RouteHints, Stage, Workflow } from '../config/types.js';
import {
  ancestorsOf,
  directDependencies,
  topologicalOrder,
  type Dependencies,
} from './dependencies.js';
import { selectStages, type Selection } from './select.js';

export interface GraphNode {
  /** The stage's id; a stage that is selected again gets `id#2`. */
  readonly key: string;
  readonly stage: Stage;
  /** The keys of its direct dependencies. */
  readonly after: readonly string[];
  /** The keys of the nodes without whose success it is skipped. */
  readonly needs: readonly string[];
  /** For an entry or the judge of a race, the node that it stands in for. */
  readonly raceOf?: GraphNode;
}

/** The stages that one run will execute, from a workflow or a plan alike. */
export class Graph {
  /** In declared order, or the order that the selection gave. */
  readonly nodes: readonly GraphNode[];
  /** Each node after all of its dependencies. */
  readonly ordered: readonly GraphNode[];
  readonly #dependencies: Dependencies;
  readonly #ancestors = new Map<string, ReadonlySet<string>>();
  readonly #isChain: boolean;
  readonly #races: ReadonlyMap<GraphNode, RaceNodes | undefined>;

  constructor(workflow: Workflow, selection: Selection) {
    this.nodes = link(workflow, selectStages(workflow, selection), selection.stages !== undefined);
    this.#dependencies = new Map(this.nodes.map(({ key, after }) => [key, after]));
    const byKey = new Map(this.nodes.map((node) => [node.key, node]));
    this.ordered = topologicalOrder(this.#dependencies).flatMap((key) => byKey.get(key) ?? []);
    this.#isChain = this.ordered.slice(1).every(({ after }, index) => {
      return after.some((key) => key === this.ordered[index]?.key);
    });
    this.#races = new Map(this.nodes.map((node) => [node, raceNodes(node)]));
  }

  raceOf(node: GraphNode): RaceNodes | undefined {
    return this.#races.get(node);
  }

  /** The nodes that make a node's attempts: itself, or the entries and judge of its race. */
  workersOf(node: GraphNode): GraphNode[] {
    const race = this.raceOf(node);
    return race ? [...race.entries, ...(race.judge ? [race.judge] : [])] : [node];
  }

  ancestors(node: GraphNode): ReadonlySet<string> {
    const { key } = scheduled(node);
    const found = this.#ancestors.get(key) ?? ancestorsOf(key, this.#dependencies);
    this.#ancestors.set(key, found);
    return found;
  }

  /** Whether some other node may run at the same time as this one. */
  canOverlap(node: GraphNode): boolean {
    if (this.#isChain) return false;
    return this.nodes.some((other) => !this.leadsTo(other, node) && !this.leadsTo(node, other));
  }

  /** Whether `to` is `from` or depends on it, however indirectly. */
  leadsTo(from: GraphNode, to: GraphNode): boolean {
    return scheduled(from) === scheduled(to) || this.ancestors(to).has(scheduled(from).key);
  }

  /** The nodes that run again when `gate` rejects, starting with `retry_from`; empty if none do. */
  loopOf(gate: GraphNode): GraphNode[] {
    const retryFrom = gate.stage.onReject?.retryFrom;
    const start = this.ordered.findLast(
      (node) => node.stage.id === retryFrom && this.leadsTo(node, gate),
    );
    if (!start) return [];
    return this.ordered.filter((node) => this.leadsTo(start, node) && this.leadsTo(node, gate));
  }
}

/** The node itself, or the one that it races for. */
export function scheduled(node: GraphNode): GraphNode {
  return node.raceOf ?? node;
}

function link(workflow: Workflow, selected: readonly Stage[], orderIsGiven: boolean): GraphNode[] {
  const declared = directDependencies(workflow.stages);
  const position = new Map(selected.map(({ id }, index) => [id, index]));
  // A dependency that is not selected hands on its own dependencies.
  const bridge = (ids: readonly string[]): string[] => {
    const reached = new Set(ids);
    for (const id of reached) {
      if (!position.has(id)) for (const next of declared.get(id) ?? []) reached.add(next);
    }
    return [...reached].filter((id) => position.has(id));
  };
  const needsOf = ({ needs }: Stage): string[] => needs.filter((id) => position.has(id));
  const nodes = selected.map((stage) => ({
    key: stage.id,
    stage,
    after: bridge(declared.get(stage.id) ?? []),
    needs: needsOf(stage),
  }));
  const followsOrder = nodes.every(({ after }, index) =>
    after.every((id) => (position.get(id) ?? 0) < index),
  );
  if (!orderIsGiven || (followsOrder && position.size === selected.length)) return nodes;

  // The user's order contradicts the dependencies or repeats a stage, so it is taken literally.
  const keys: string[] = [];
  return selected.map((stage) => {
    let key = stage.id;
    for (let n = 2; keys.includes(key); n++) key = `${stage.id}#${n}`;
    const after = keys.slice(-1);
    const needs = needsOf(stage).filter((id) => keys.includes(id));
    keys.push(key);
    return { key, stage, after, needs };
  });
}

/** The nodes that stand in for a stage with `race`. They are no part of the schedule. */
export interface RaceNodes {
  readonly entries: readonly GraphNode[];
  readonly judge: GraphNode | undefined;
}

function raceNodes(node: GraphNode): RaceNodes | undefined {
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

/** The judge keeps the stage's template, which is the task that it judges by. */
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
