import { shortCommit } from '@cli-router/core/internal';
import {
  blockedWords,
  cautionsOf,
  checkWords,
  effortWords,
  evidenceWords,
  holdSides,
  NO_RECORDS,
  routeLines,
  STATE_LABELS,
  type ReportState,
  type ReportTask,
} from '@cli-router/report/internal';
import { labelled, type Cell, type Tone } from '../text/layout.js';
import { fileWords } from '../work/diff-screen.js';

const MARKS: Readonly<Partial<Record<ReportState, readonly [string, Tone]>>> = {
  landed: ['✓', 'good'],
  merged: ['✓', 'faint'],
  running: ['●', 'accent'],
  needs_answer: ['?', 'warning'],
  held: ['!', 'warning'],
  failed: ['✗', 'bad'],
  no_change: ['○', 'warning'],
  blocked: ['‖', 'warning'],
  pending: ['·', 'faint'],
};

/** Work that landed is green only if it is verified, and has no caution. */
export function stateCell(task: ReportTask): Cell {
  const { state, outcome } = task;
  const [mark, tone] = MARKS[state] ?? ['–', 'faint'];
  const label = STATE_LABELS[state].toLowerCase();
  const doubt = cautionsOf(task).length > 0 ? 'caution' : outcome === 'unverified' && outcome;
  if (state === 'landed' && doubt) return { text: `! ${label}, ${doubt}`, tone: 'warning' };
  return { text: `${mark} ${label}`, tone };
}

/** What needs the user comes first, as the list shows only the start of this. */
export function taskLines(task: ReportTask, width: number): string[] {
  const checks = task.checks.map((check) => `${check.description}: ${checkWords(check)}`);
  const holds = task.holds.map(({ message }) => message);
  const cautions = cautionsOf(task).map(({ message }) => message);
  const hold = holdSides(task);
  return [
    labelled('held', holds, width, 'warning'),
    labelled('changed', hold?.paths ?? [], width),
    labelled('reason', [hold?.reason], width),
    labelled('reviewer', [hold?.review], width),
    labelled('old tests', [hold?.failure], width),
    labelled('question', [task.question], width, 'warning'),
    labelled('error', [task.failure], width, 'bad'),
    labelled('cause', [task.cause], width),
    labelled('blocked', [blockedWords(task)], width),
    labelled('caution', cautions, width, 'warning'),
    labelled('you said', task.remarks, width),
    labelled('evidence', [evidenceWords(task)], width),
    labelled('summary', [task.has_records ? task.summary : NO_RECORDS], width),
    labelled('checks', checks, width),
    labelled('files', task.files.map(fileWords), width),
    labelled('route', [...routeLines(task), effortWords(task)], width),
    labelled('commit', [task.commit && shortCommit(task.commit)], width),
    labelled('branch', [task.branch], width),
    labelled('id', [task.id], width),
  ].flat();
}
