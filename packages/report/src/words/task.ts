// How every view words the facts of a task. All of it is plain text, for the view to escape.
import { counted, formatCount, oneLine, routeName } from '@cli-router/core/internal';
import { describeEvidence } from '@cli-router/workflow/internal';
import { sum } from '../summary/collections.js';
import type {
  ChangedFile,
  Report,
  ReportAttempt,
  ReportCheck,
  ReportState,
  ReportTask,
} from '../summary/model.js';
import { cautionsOf } from '../summary/needs.js';
import { costIsFloor } from '../summary/summarise.js';
import { failureLabel, STATE_LABELS } from './labels.js';
import { cost, duration, listed } from './quantities.js';

export const NO_RECORDS = 'Its run was pruned or cannot be read, so the details are gone.';

/** The state, and for work that was accepted whether a check has seen it. */
export function stateWords({ state, outcome, is_earlier }: ReportTask): string {
  const accepted = state === 'landed' || state === 'merged' || state === 'succeeded';
  return listed([STATE_LABELS[state], accepted && outcome, accepted && is_earlier && 'earlier']);
}

export function lineCounts(files: readonly ChangedFile[]): [string, string] | undefined {
  if (files.every(({ insertions }) => insertions === null)) return undefined;
  const total = (key: 'insertions' | 'deletions'): string =>
    formatCount(sum(files.map((file) => file[key])));
  return [`+${total('insertions')}`, `-${total('deletions')}`];
}

export function changeWords(files: readonly ChangedFile[]): string | undefined {
  if (files.length === 0) return undefined;
  return listed([counted(files.length, 'file'), lineCounts(files)?.join(' ')]);
}

export function effortWords(task: ReportTask): string {
  return listed([
    task.rounds > 0 && counted(task.rounds, 'round'),
    duration(task.duration_seconds),
    cost(task.usage, costIsFloor(task)),
  ]);
}

export function evidenceWords({ evidence }: ReportTask): string | undefined {
  return evidence ? describeEvidence(evidence) : undefined;
}

/** What it took to gather the evidence. */
export function proofWords({ evidence }: ReportTask): string | undefined {
  if (!evidence?.check_runs) return undefined;
  const times = evidence.check_runs === 1 ? 'once' : `${evidence.check_runs} times`;
  return listed([`the checks ran ${times}`, duration(evidence.seconds)], ' in ');
}

/** The one line that says most about a task, for a list. */
export function gistOf(task: ReportTask): string {
  const { state, holds, question, failure, summary, attempts } = task;
  const gists: Partial<Record<ReportState, string | null | undefined>> = {
    held: holds[0]?.message,
    needs_answer: question,
    failed: failure,
    no_change: summary,
    blocked: blockedWords(task),
    running: attempts
      .filter(({ running }) => running)
      .map((one) => `${one.stage_id} on ${one.tool}`)[0],
    landed: cautionsOf(task)[0]?.message ?? evidenceWords(task),
  };
  return oneLine(gists[state] ?? stateWords(task), 160);
}

/** The four things that a person weighs to decide a hold. */
export interface HoldSides {
  readonly paths: readonly string[];
  readonly failure: string | undefined;
  readonly reason: string;
  readonly review: string;
}

export function holdSides({ holds, review }: ReportTask): HoldSides | undefined {
  if (holds.length === 0) return undefined;
  return {
    paths: [...new Set(holds.flatMap(({ files }) => files))],
    failure: holds.find(({ failure }) => failure)?.failure,
    reason: holds.find(({ reason }) => reason)?.reason ?? 'It gave none.',
    review: review ?? 'No reviewer saw it.',
  };
}

export function checkWords({ passed, problem }: ReportCheck): string {
  return passed ? 'passed' : listed(['failed', problem], ': ');
}

export function resultWords(attempt: ReportAttempt): string | undefined {
  const { running, skipped, failure_kind, asked, put_back, race } = attempt;
  if (running) return 'running';
  if (attempt.at_reserve) return 'at its reserve';
  if (asked) return 'asked a question';
  if (put_back.length > 0) return 'edited protected files';
  if (race && !failure_kind) return race === 'won' ? 'won the race' : 'lost the race';
  return failure_kind ? listed([failureLabel(failure_kind), skipped && 'not tried']) : undefined;
}

export function reasonWords({ reason }: ReportAttempt): string | undefined {
  if (reason?.kind === 'chosen') return `chosen because ${reason.because}`;
  if (reason?.kind !== 'fallback') return reason ? 'escalated after a rejected round' : undefined;
  return `fell back from ${reason.from}: ${failureLabel(reason.failure_kind)}`;
}

/** One line for each stage, such as `coder: claude (usage limit) → codex`. */
export function routeLines({ attempts }: ReportTask): string[] {
  const stages = new Map<string, string[]>();
  for (const attempt of attempts) {
    const notes = listed([
      attempt.reason?.kind === 'escalation' && 'escalated',
      resultWords(attempt),
    ]);
    const step = listed([routeName(attempt), notes && `(${notes})`], ' ');
    const steps = stages.get(attempt.stage_id) ?? [];
    if (steps.at(-1) !== step) stages.set(attempt.stage_id, [...steps, step]);
  }
  return [...stages].map(([stage, steps]) => `${stage}: ${steps.join(' → ')}`);
}

export function blockedWords({ state, blocked_by }: ReportTask): string | undefined {
  return state === 'blocked' && blocked_by.length > 0
    ? `Waits for ${blocked_by.join(', ')}.`
    : undefined;
}

/** Why a task has little to show, if it has. */
export function noteWords(task: ReportTask): string | undefined {
  return task.has_records ? blockedWords(task) : NO_RECORDS;
}

/** The most pressing first. Tasks that were never the backlog's job are left out. */
const TALLY_WORDS: Readonly<Partial<Record<ReportState, string>>> = {
  running: 'running',
  held: 'held',
  needs_answer: 'to answer',
  landed: 'to merge',
  failed: 'failed',
  no_change: 'unchanged',
  blocked: 'blocked',
  pending: 'pending',
  merged: 'merged',
  dropped: 'dropped',
};

/** Such as `1 to answer, 2 to merge`. */
export function tallyWords(counts: Report['counts']): string {
  const parts = Object.entries(TALLY_WORDS).map(([state, words]) => {
    const count = counts[state as ReportState];
    return count !== undefined && `${formatCount(count)} ${words}`;
  });
  return listed(parts) || 'no open task';
}

/** The first few, and how many follow. */
export function firstFew(items: readonly string[], most: number): string {
  const rest = items.length - most;
  return items.slice(0, most).join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '');
}

/** Tasks that this backlog did not have to do. */
export function isClosed({ state }: ReportTask): boolean {
  return state === 'done' || state === 'skipped';
}

export function closedWords(tasks: readonly ReportTask[]): string | undefined {
  const count = (state: ReportTask['state'], words: string): string | false => {
    const { length } = tasks.filter((task) => task.state === state);
    return length > 0 && `${formatCount(length)} ${words}`;
  };
  const parts = listed([count('done', 'already done'), count('skipped', 'skipped')], ' and ');
  return parts ? `Not listed: ${parts}.` : undefined;
}
