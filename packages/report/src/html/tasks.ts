import { counted, formatCount, routeName, shortCommit } from '@cli-router/core/internal';
import { commandLine } from '@cli-router/workflow/internal';
import { sum } from '../summary/collections.js';
import type {
  Report,
  ReportAttempt,
  ReportCheck,
  ReportState,
  ReportTask,
} from '../summary/model.js';
import { cautionsOf, diffCommand } from '../summary/needs.js';
import { attemptPeriod } from '../summary/periods.js';
import { hidesCost, wasUnavailable } from '../summary/providers.js';
import { costIsFloor } from '../summary/summarise.js';
import { STATE_LABELS } from '../words/labels.js';
import { capitalised, cost, duration, listed, opening } from '../words/quantities.js';
import * as words from '../words/task.js';
import { fileDiff } from './diff.js';
import { badge, icon, NEED_LOOKS, STATE_LOOKS, type Look } from './icons.js';
import { html, type Content, type Markup } from './markup.js';
import { anchorOf, changedLines, output, prose, section, terms } from './parts.js';
import { evidencePanel } from './proof.js';

export function tasks(report: Report): Content {
  if (report.tasks.length === 0) return undefined;
  const list = html`<div class="panel" id="task-list">
    <p id="only" hidden>Showing the tasks that share a caution. <a href="#tasks">Show all</a></p>
    ${report.tasks.map((task) => taskRow(task, report))}
  </div>`;
  return section('tasks', report.kind === 'run' ? 'The run' : 'Tasks', list, filter(report));
}

/** Radio buttons, which the style sheet obeys with no script. */
function filter({ counts, tasks: all }: Report): Content {
  const states = (Object.keys(STATE_LABELS) as ReportState[]).filter((state) => counts[state]);
  if (states.length < 2) return undefined;
  const choice = (value: string, label: Content, count = 0): Markup =>
    html`<label id="choice-${value}"
      ><input
        type="radio"
        name="state"
        id="show-${value}"
        ${value === 'all' && 'checked'}
      />${label} <span class="count">${formatCount(count)}</span></label
    >`;
  return html`<fieldset class="filter">
    <legend class="unseen">Show tasks by state</legend>
    ${choice('all', 'All', all.length)}
    ${states.map((state) => choice(state, badge(STATE_LOOKS[state], STATE_LABELS[state]), counts[state]))}
  </fieldset>`;
}

function taskRow(task: ReportTask, report: Report): Markup {
  const { id, state, title, files, attempts } = task;
  const tools = [
    ...new Set(attempts.filter((attempt) => !wasUnavailable(attempt)).map(({ tool }) => tool)),
  ];
  return html`<details
    class="task"
    id="${anchorOf(id)}"
    data-state="${state}"
    ${report.kind === 'run' && 'open'}
  >
    <summary>
      ${badge(STATE_LOOKS[state], STATE_LABELS[state])}
      <span class="title">${title} ${marks(task)}</span>
      <span class="figures"
        ><span class="tools">${tools.join(', ')}</span><span>${changedLines(files)}</span
        ><span>${duration(task.duration_seconds)}</span
        ><span>${cost(task.usage, costIsFloor(task))?.replace('at least', '≥')}</span></span
      >
    </summary>
    <div class="details">${taskDetails(task, report.generated_at)}</div>
  </details>`;
}

/** What a reader who only skims the list should still notice. */
function marks(task: ReportTask): Content {
  const mark = (tone: string, label: Content): Markup =>
    html`<span class="mark ${tone}">${label}</span> `;
  return [
    cautionsOf(task).length > 0 && mark('warn', 'caution'),
    task.outcome === 'unverified' && mark('warn', 'unverified'),
    task.attempts.some(({ reason }) => reason?.kind === 'fallback') && mark('quiet', 'fell back'),
    task.attempts.some(({ put_back }) => put_back.length > 0) &&
      mark('quiet', 'protected file put back'),
    task.is_earlier && mark('quiet', 'earlier'),
    task.rounds > 1 && mark('quiet', `${task.rounds} rounds`),
  ];
}

const MOST_FILES = 200;
/** A change of up to this many lines is shown unfolded. */
const SMALL_CHANGE = 120;

const OUTCOMES: Readonly<Partial<Record<string, string>>> = {
  verified: 'Verified: the checks passed on the final tree',
  unverified: 'Unverified: no check vouches for the final tree',
};

function taskDetails(task: ReportTask, now: string): Markup {
  const note = words.noteWords(task);
  const said = [task.summary ?? task.question, task.failure, note];
  return html`${said.map((text) => text && prose(text))} ${cautionLines(task)}
  ${evidencePanel(task)} ${taskFacts(task)} ${group('Route', attemptRows(task, now))}
  ${group('Checks', checkRows(task))} ${group('Files', fileRows(task, SMALL_CHANGE))}`;
}

export function cautionLines(task: ReportTask): Markup[] {
  return cautionsOf(task).map(
    ({ message }) =>
      html`<p class="caution">${badge(NEED_LOOKS.caution, 'Caution')}<span>${message}</span></p>`,
  );
}

export function attemptRows({ attempts }: ReportTask, now: string): Markup[] {
  return attempts.map((attempt) => attemptRow(attempt, now));
}

const ADDED_BY_ROUTER = /\n\n(?:## |An earlier try |The user (?:was asked|has since said): )/;

/** The start of the prompt is the task's own text. What the router adds to it is behind a fold. */
export function requestPanel({ request }: ReportTask): Content {
  if (!request) return undefined;
  const [own] = request.replace(/^Task: .*/, '').split(ADDED_BY_ROUTER, 1);
  return html`${own && prose(opening(own, { lines: 12, characters: 1200 }))}
    <div class="rows">${foldingRow(html`<span class="grow">Its prompt</span>`, request)}</div>`;
}

export function checkRows({ checks }: ReportTask): Markup[] {
  return checks.map(checkRow);
}

export function taskFacts(task: ReportTask): Markup {
  const code = (text: string | null): Content => text && html`<code>${text}</code>`;
  const facts = terms({
    Outcome: task.outcome && OUTCOMES[task.outcome],
    Commit: code(task.commit && shortCommit(task.commit)),
    Branch: code(task.branch),
    Run: code(task.run_id),
    Id: task.id !== task.run_id && code(task.id),
  });
  return html`<dl class="facts">${facts}</dl>`;
}

function group(title: string, rows: readonly Content[]): Content {
  return (
    rows.length > 0 &&
    html`<h3>${title}</h3>
      <div class="rows">${rows}</div>`
  );
}

/** A row that unfolds, if there is something to show. */
function foldingRow(title: Markup, text: string | undefined): Markup {
  if (!text) return html`<div class="row">${title}</div>`;
  return html`<details>
    <summary class="row">${title}</summary>
    ${output(text)}
  </details>`;
}

function attemptRow(attempt: ReportAttempt, now: string): Markup {
  const period = attemptPeriod(attempt, now);
  const reason = words.reasonWords(attempt);
  const stage = listed([attempt.stage_id, attempt.round > 1 && `round ${attempt.round}`]);
  const time = period && duration((period.end - period.start) / 1000);
  const price = listed([time, cost(attempt.usage, hidesCost(attempt))], ' · ');
  const title = html`<span class="grow"
      ><b>${stage}</b> on ${routeName(attempt)}
      ${reason && html`<span class="reason">${icon('turn')}${reason}</span>`}</span
    >${badge(lookOf(attempt), capitalised(words.resultWords(attempt) ?? 'done'))}<span class="price"
      >${price}</span
    >`;
  return foldingRow(title, listed([attempt.error, attempt.cause, attempt.answer], '\n\n'));
}

function lookOf(attempt: ReportAttempt): Look {
  if (attempt.running) return STATE_LOOKS.running;
  if (attempt.asked) return STATE_LOOKS.needs_answer;
  if (attempt.failure_kind === null)
    return (attempt.race ?? 'won') === 'won' ? STATE_LOOKS.succeeded : STATE_LOOKS.skipped;
  const stopped = wasUnavailable(attempt) || attempt.failure_kind === 'interrupted';
  return stopped ? STATE_LOOKS.interrupted : STATE_LOOKS.failed;
}

function checkRow({ description, passed, problem, log }: ReportCheck): Markup {
  const result = badge(
    passed ? STATE_LOOKS.succeeded : STATE_LOOKS.failed,
    passed ? 'Passed' : 'Failed',
  );
  const title = html`<span class="grow"
      ><code>${description}</code> <span class="quiet">${problem}</span></span
    >${result}<span class="price"></span>`;
  return foldingRow(title, log);
}

/** The files are unfolded if their diffs have at most `unfoldedLines` in all. */
export function fileRows(task: ReportTask, unfoldedLines: number): Content[] {
  const command = diffCommand(task);
  const whole = command && html`For all of it, run <code>${commandLine(command)}</code>`;
  const small = sum(task.files.map(({ diff }) => diff?.length)) <= unfoldedLines;
  const rows = task.files.slice(0, MOST_FILES).map((file) => fileDiff(file, small, whole));
  const rest = task.files.length - rows.length;
  if (rest === 0) return rows;
  return [...rows, html`<p class="cut">${counted(rest, 'more file')} not shown. ${whole}</p>`];
}
