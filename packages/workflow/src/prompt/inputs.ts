// What earlier stages left for a later one to read.
import fs from 'node:fs';
import { RouterError, type Graph, type GraphNode } from '@cli-router/core/internal';
import type { Uses } from '../context/context.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import {
  attemptsOf,
  passedAttempt,
  progressOf,
  redAtBaseline,
  type RunState,
} from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';

export const MAX_ANSWER_BYTES = 32 * 1024 * 1024;

/** Who is asked, to do what, and where. */
export interface Audience {
  readonly node: GraphNode;
  /** Ends the prompt, as it is. */
  readonly closing?: string | undefined;
  readonly workspace: Workspace;
  readonly prepared: PreparedRoute;
}

/** The last stage before this one that moved `{plan_path}`. */
export function planWriter(
  { graph, journal }: Uses<'graph' | 'journal'>,
  node: GraphNode,
): GraphNode | undefined {
  return graph.ordered.findLast(
    (other) =>
      other.stage.updatesPlan &&
      other.stage.outputFile !== undefined &&
      graph.ancestors(node).has(other.key) &&
      passedAttempt(journal.state, other) !== undefined,
  );
}

export function answerFile(
  { journal: { state }, folder }: Uses<'journal' | 'folder'>,
  node: GraphNode,
): string | undefined {
  const name = progressOf(state, node).revised ?? passedAttempt(state, node)?.artifacts.extracted;
  return name === undefined ? undefined : folder.path(name);
}

export function readAnswers(
  context: Uses<'graph' | 'journal' | 'folder'>,
  keys: ReadonlySet<string>,
  labelled: boolean,
): string {
  let room = MAX_ANSWER_BYTES;
  return context.graph.nodes
    .flatMap((node) => {
      const file = keys.has(node.key) ? answerFile(context, node) : undefined;
      if (file === undefined) return [];
      const answer = readInput(file, room);
      room -= Buffer.byteLength(answer);
      return labelled ? `## ${node.stage.id}\n${answer}` : answer;
    })
    .join('\n\n');
}

/** How each stage's checks last went, and which of them failed before any edit. */
export function checkResults(state: RunState, graph: Graph): string {
  const red = redAtBaseline(state);
  const lines = graph.ordered
    .flatMap((node) => attemptsOf(state, node).at(-1)?.checks ?? [])
    .filter(({ type }) => type !== 'verdict')
    .map(({ description, passed }) => {
      const before = red.has(description) ? ' (it failed before the change)' : '';
      return `- ${passed ? 'passed' : 'FAILED'}: ${description}${before}`;
    });
  return lines.join('\n') || 'No check has run.';
}

/** @throws {RouterError} if the file is too large or gone. */
export function readInput(file: string, room = MAX_ANSWER_BYTES): string {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw new RouterError('usage', `the prompt needs ${file}, which is gone`);
  if (size <= room) return fs.readFileSync(file, 'utf8');
  throw new RouterError(
    'usage',
    `a prompt takes at most 32 MB of earlier answers, and ${file} is too large; use output_file and name that file instead`,
  );
}
