import type { Graph, GraphNode } from '@cli-router/core/internal';

/** `halted` is paused or interrupted: not over, and not to be started again in this run. */
export type NodeState = 'pending' | 'running' | 'passed' | 'failed' | 'rejected' | 'halted';

/** Decides what may start and what may be rewound. It does neither. */
export class Schedule {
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
