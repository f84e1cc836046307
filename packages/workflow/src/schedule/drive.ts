import type { Graph, GraphNode } from '@cli-router/core/internal';
import type { NextStep } from '@cli-router/store/internal';
import type { Failure } from '../state/failure.js';
import { Schedule } from './schedule.js';

export interface Failed {
  readonly type: 'failed';
  readonly failure: Failure;
  /** What it takes to go on, if a plain resume will not do. */
  readonly next?: NextStep;
}

/** A check failed, and the fix loop has rounds left. */
export interface Rejected {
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

export interface Drive {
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
    const rejections = [...rejected].flatMap(([gate, why]) =>
      gates.includes(gate) ? { ...why, gate } : [],
    );
    rejections.sort((a, b) => gates.indexOf(a.gate) - gates.indexOf(b.gate));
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
        schedule
          .ready()
          .slice(0, jobs - running.size)
          .forEach(start);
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
