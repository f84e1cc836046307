import {
  didYouMean,
  readOptions,
  RESUME_OPTIONS,
  RouterError,
  type Graph,
  type ValuesOf,
} from '@cli-router/core/internal';
import type { LaterFact } from '../state/fold.js';
import { attemptsOf, hasPassed, idOf, isAttemptOf, type RunState } from '../state/run-state.js';
import type { Secrets } from './secrets.js';

/**
 * What a resume's own options add to the run's journal.
 * @throws {RouterError} for one that this run has no use for.
 */
export function resumeFacts(
  state: RunState,
  graph: Graph,
  options: ValuesOf<typeof RESUME_OPTIONS>,
  secrets: Secrets,
): LaterFact[] {
  const given = readOptions(RESUME_OPTIONS, options);
  const { approve, answer, rounds, from, note, readOnlyChanges: choice } = given;
  if (from !== undefined && (answer ?? rounds) !== undefined)
    refuse('A stage that begins again needs no answer and no more rounds; give one or the other.');
  return [
    ...(approve ? approvals(state) : []),
    ...(answer === undefined ? [] : [answered(state, secrets.redact(answer))]),
    ...(choice === undefined ? [] : settlements(state, choice)),
    ...(rounds === undefined ? [] : grants(state, graph, rounds)),
    ...(from === undefined ? [] : [restart(state, graph, from)]),
    ...(note === undefined ? [] : [{ type: 'note_given', text: secrets.redact(note) } as const]),
  ];
}

function approvals({ progress, outcome, evidence }: RunState): LaterFact[] {
  if (outcome === 'held' && evidence) return [{ type: 'holds_accepted', tree: evidence.tree }];
  return [...progress.values()]
    .filter(({ approval }) => approval === 'awaited')
    .map(({ key }) => ({ type: 'approval_given', key }));
}

function answered({ progress, run_id }: RunState, text: string): LaterFact {
  const asker = [...progress.values()].find(({ question }) => question !== undefined);
  if (!asker) return refuse(`Run ${run_id} has asked no question. A note reaches its next agent.`);
  return { type: 'question_answered', key: asker.key, text };
}

function settlements({ attempts, run_id }: RunState, choice: 'keep' | 'undo'): LaterFact[] {
  const changers = attempts.filter(
    (attempt) =>
      attempt.access === 'read-only' && attempt.changes?.files.length && !hasPassed(attempt),
  );
  if (changers.length === 0) refuse(`No read-only stage of run ${run_id} changed a file.`);
  return changers.map((attempt) => ({
    type: 'read_only_changes_settled',
    id: idOf(attempt),
    choice,
  }));
}

function grants(state: RunState, graph: Graph, rounds: number): LaterFact[] {
  const gates = graph.nodes.filter(
    (node) =>
      graph.loopOf(node).length > 0 &&
      attemptsOf(state, node).at(-1)?.failure_kind === 'check_failed',
  );
  if (gates.length === 0) refuse(`Run ${state.run_id} did not stop at the end of a fix loop.`);
  return gates.map(({ key }) => ({ type: 'rounds_granted', key, rounds }));
}

function restart(state: RunState, graph: Graph, name: string): LaterFact {
  const starts = graph.nodes.filter(({ key, stage }) => key === name || stage.group === name);
  if (starts.length === 0) {
    const keys = graph.nodes.map(({ key }) => key);
    refuse(`Run ${state.run_id} has no stage '${name}'.${didYouMean(name, keys)}`);
  }
  // A killed router's last attempt may have an answer, about work that is now to be redone.
  const begun = [...state.attempts, ...state.running.map(({ start }) => start)];
  const keys = graph.nodes
    .filter((node) => starts.some((start) => graph.leadsTo(start, node)))
    .filter((node) => begun.some((attempt) => isAttemptOf(attempt, node)))
    .map(({ key }) => key);
  return { type: 'restarted', keys };
}

function refuse(message: string): never {
  throw new RouterError('usage', message);
}
