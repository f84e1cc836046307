import type { Graph, GraphNode } from '@cli-router/core/internal';
import type { NextStep } from '@cli-router/store/internal';
import type { Failure } from '../state/failure.js';

interface Failed {
  readonly type: 'failed';
  readonly failure: Failure;
  /** What it takes to go on, if a plain resume will not do. */
  readonly next?: NextStep;
}

/** A check failed, and the fix loop has rounds left. */
interface Rejected {
  readonly type: 'rejected';
  /** The artifact that says why. */
  readonly feedback: string;
  /** How many entries of `escalate` to pass over. */
  readonly skips?: number | undefined;
}

export type StageOutcome =
  { readonly type: 'passed' | 'paused' | 'interrupted' } | Failed | Rejected;

export interface Rewind {
  readonly rejections: readonly (Rejected & { readonly gate: GraphNode })[];
  readonly repeated: readonly GraphNode[];
}

interface Drive {
  readonly graph: Graph;
  readonly jobs: number;
  readonly stopOnFailure: boolean;
  readonly signal: AbortSignal;
  readonly hasPassed: (node: GraphNode) => boolean;
  /** Never rejects. */
  readonly runStage: (node: GraphNode) => Promise<StageOutcome>;
  /** Opens the next round. It may throw, and the running stages are then left to finish. */
  readonly rewind: (rewind: Rewind) => void;
}

export interface ScheduleResult {
  readonly complete: boolean;
  /** The first failure that no later round has put right. */
  readonly failure: Failure | undefined;
  readonly next: NextStep | undefined;
  readonly paused: readonly GraphNode[];
}

/** Runs stages as the schedule allows, until nothing runs and nothing can start. */
export async function drive(options: Drive): Promise<ScheduleResult> {
  const { graph, jobs, stopOnFailure, signal } = options;
  const schedule = new Schedule(graph);
  const running = new Set<Promise<void>>();
  const failures = new Map<GraphNode, Failed>();
  const rejected = new Map<GraphNode, Rejected>();
  const paused: GraphNode[] = [];
  for (const node of graph.nodes.filter(options.hasPassed)) schedule.set(node, 'passed');

  const start = (node: GraphNode): void => {
    schedule.set(node, 'running');
    const task = options.runStage(node).then((outcome) => {
      const { type } = outcome;
      running.delete(task);
      schedule.set(node, type === 'paused' || type === 'interrupted' ? 'halted' : type);
      if (type === 'failed') failures.set(node, outcome);
      if (type === 'rejected') rejected.set(node, outcome);
      if (type === 'paused') paused.push(node);
    });
    running.add(task);
  };
  const rewind = (gates: readonly GraphNode[]): void => {
    if (gates.length === 0) return;
    const rejections = gates.flatMap((gate) => {
      const why = rejected.get(gate);
      return why ? { ...why, gate } : [];
    });
    const repeated = schedule.repeatedFor(gates);
    options.rewind({ rejections, repeated });
    for (const node of repeated) {
      schedule.set(node, 'pending');
      failures.delete(node);
    }
  };

  try {
    for (;;) {
      const stopping = signal.aborted || (stopOnFailure && failures.size > 0);
      if (!stopping) {
        rewind(schedule.dueRejections());
        for (const node of schedule.ready().slice(0, jobs - running.size)) start(node);
      }
      if (running.size === 0) break;
      await Promise.race(running);
    }
  } finally {
    await Promise.all(running);
  }
  const [failed] = failures.values();
  const complete = schedule.in('passed').length === graph.nodes.length;
  return { complete, failure: failed?.failure, next: failed?.next, paused };
}

/** `halted` is paused or interrupted: not over, and not to be started again in this run. */
type NodeState = 'pending' | 'running' | 'passed' | 'failed' | 'rejected' | 'halted';

/** Decides what may start and what may be rewound. It does neither. */
class Schedule {
  readonly #graph: Graph;
  readonly #states = new Map<string, NodeState>();

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  set({ key }: GraphNode, state: NodeState): void {
    this.#states.set(key, state);
  }

  in(state: NodeState): GraphNode[] {
    return this.#graph.nodes.filter(({ key }) => this.#stateOf(key) === state);
  }

  /** The nodes whose ancestors are all over, and that lack nothing they need, in declared order. */
  ready(): GraphNode[] {
    const aboutToRepeat = new Set(this.in('rejected').map((gate) => this.#graph.loopOf(gate)[0]));
    const over = new Set<string>();
    const broken = new Set<string>();
    const ready = new Set<GraphNode>();
    for (const node of this.#graph.ordered) {
      if (aboutToRepeat.has(node) || !node.after.every((key) => over.has(key))) continue;
      const state = this.#stateOf(node.key);
      const skipped = state === 'pending' && node.needs.some((key) => broken.has(key));
      if (state === 'failed' || skipped) broken.add(node.key);
      if (state === 'passed' || broken.has(node.key)) over.add(node.key);
      else if (state === 'pending') ready.add(node);
    }
    return this.#graph.nodes.filter((node) => ready.has(node));
  }

  /**
   * The rejections that can be acted on. One waits for the stages that still use the work it would
   * replace, which also lets reviewers that run side by side send their feedback in one round.
   */
  dueRejections(): GraphNode[] {
    const running = this.in('running');
    return this.in('rejected').filter((gate) => {
      const [start = gate] = this.#graph.loopOf(gate);
      return !running.some((node) => this.#graph.leadsTo(start, node));
    });
  }

  /** The loops of these gates, and the way on to any gate that has passed work which they replace. */
  repeatedFor(gates: readonly GraphNode[]): GraphNode[] {
    const graph = this.#graph;
    const repeated = new Set(gates.flatMap((gate) => graph.loopOf(gate)));
    const passedLoops = this.in('passed').map((gate) => graph.loopOf(gate));
    // The set grows as it is walked, so a gate that goes stale can make another stale.
    for (const replaced of repeated) {
      for (const loop of passedLoops.filter((each) => each.includes(replaced))) {
        for (const node of loop) if (graph.leadsTo(replaced, node)) repeated.add(node);
      }
    }
    return [...repeated];
  }

  #stateOf(key: string): NodeState {
    return this.#states.get(key) ?? 'pending';
  }
}
