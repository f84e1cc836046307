import type { Graph, GraphNode } from '@cli-router/core';
import type { Failure } from '../state/failure.js';
import { Schedule } from './schedule.js';

export type StageOutcome =
  | { readonly type: 'passed' | 'paused' | 'interrupted' }
  | { readonly type: 'failed'; readonly failure: Failure }
  /** A check failed and the fix loop has rounds left. `feedback` names an artifact. */
  | { readonly type: 'rejected'; readonly feedback: string };

export interface Rewind {
  readonly rejections: readonly { readonly gate: GraphNode; readonly feedback: string }[];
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
  readonly paused: readonly GraphNode[];
}

/** Runs stages as the schedule allows, until nothing runs and nothing can start. */
export async function drive(options: Drive): Promise<ScheduleResult> {
  const { graph, jobs, stopOnFailure, signal } = options;
  const schedule = new Schedule(graph);
  const running = new Set<Promise<void>>();
  const failures = new Map<GraphNode, Failure>();
  const feedback = new Map<GraphNode, string>();
  const paused: GraphNode[] = [];
  for (const node of graph.nodes.filter(options.hasPassed)) schedule.set(node, 'passed');

  const start = (node: GraphNode): void => {
    schedule.set(node, 'running');
    const task = options.runStage(node).then((outcome) => {
      const { type } = outcome;
      running.delete(task);
      schedule.set(node, type === 'paused' || type === 'interrupted' ? 'halted' : type);
      if (type === 'failed') failures.set(node, outcome.failure);
      if (type === 'rejected') feedback.set(node, outcome.feedback);
      if (type === 'paused') paused.push(node);
    });
    running.add(task);
  };
  const rewind = (gates: readonly GraphNode[]): void => {
    if (gates.length === 0) return;
    const rejections = gates.map((gate) => ({ gate, feedback: feedback.get(gate) ?? '' }));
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
  const [failure] = failures.values();
  return { complete: schedule.in('passed').length === graph.nodes.length, failure, paused };
}
