import { oneLine, shortCommit } from '@cli-router/core/internal';
import type { ProviderSummary, Report, ReportTask } from '../summary/model.js';
import { cautionsOf } from '../summary/needs.js';
import { headline, sandboxWords } from '../words/headline.js';
import { NEED_LABELS } from '../words/labels.js';
import { sortNeeds, type WordedNeed } from '../words/needs.js';
import { providerColumns } from '../words/providers.js';
import { capitalised, listed, opening } from '../words/quantities.js';
import * as words from '../words/task.js';
import { wrap, wrapCommand } from './wrap.js';

const TITLE_LENGTH = 200;
const SUMMARY = { lines: 6, characters: 420 };
const HOLD_TEXT = { lines: 12, characters: 900 };
const FILES_NAMED = 6;

/** Plain text of at most 80 columns. */
export function renderText(report: Report): string {
  const open = report.tasks.filter((task) => !words.isClosed(task));
  const closed = words.closedWords(report.tasks);
  const needs = sortNeeds(report);
  const { kind, id, name, branch } = report;
  const about = [
    `${capitalised(kind)} ${id}`,
    name,
    branch && `branch ${branch}`,
    sandboxWords(report),
  ];
  const blocks = [
    [...wrap(headline(report)), ...wrap(listed(about))],
    ...section('Needs you', needs.open.map(needLines)),
    ...section('Cautions', needs.cautions.map(needLines)),
    ...section(report.kind === 'run' ? 'The run' : 'Tasks', [
      ...open.map((task) => taskLines(task, report)),
      ...(closed ? [wrap(closed)] : []),
    ]),
    ...section(
      'Notes for later tasks',
      (report.notes ?? []).map(({ task, text }) => wrap(`${task}: ${text}`, '', '  ')),
    ),
    ...section('Providers', report.providers.map(providerLines)),
    ...section(
      'Next',
      report.next.map(({ purpose, command }) => [`${purpose}:`, ...wrapCommand(command, '  ')]),
    ),
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function section(title: string, blocks: readonly string[][]): string[][] {
  return blocks.length === 0 ? [] : [[`── ${title} `.padEnd(80, '─')], ...blocks];
}

function needLines({ kind, subject, message, note, cause, command, tasks }: WordedNeed): string[] {
  return [
    ...wrap(oneLine(subject, TITLE_LENGTH), `${NEED_LABELS[kind]}: `),
    ...wrap(listed([message, note], '\n'), '  '),
    ...(cause ? wrap(cause, '  | ', '  | ') : []),
    ...(kind === 'held' ? [...tasks.flatMap(holdLines), '  To accept it:'] : []),
    ...(command ? wrapCommand(command, '    ') : []),
  ];
}

/** What a person needs in order to decide a hold. */
export function holdLines(task: ReportTask): string[] {
  const sides = words.holdSides(task);
  if (!sides) return [];
  return [
    ...field('Changed', words.firstFew(sides.paths, FILES_NAMED)),
    ...field('Old tests', opening(sides.failure ?? '', HOLD_TEXT)),
    ...field('Its reason', opening(sides.reason, HOLD_TEXT)),
    ...field('Reviewer', opening(sides.review, HOLD_TEXT)),
  ];
}

function taskLines(task: ReportTask, { kind }: Report): string[] {
  const paths = task.files.map(({ path }) => oneLine(path, TITLE_LENGTH));
  const checks = task.checks.map((check) => `${check.description}: ${words.checkWords(check)}`);
  const cautions = cautionsOf(task).map(({ message }) => message);
  return [
    ...wrap(oneLine(task.title, TITLE_LENGTH), `${words.stateWords(task)}: `, '  '),
    ...field(
      'Task',
      kind === 'backlog' && listed([task.id, task.commit && shortCommit(task.commit)], ', commit '),
    ),
    ...field('Branch', kind === 'backlog' && task.branch),
    ...field('Note', words.noteWords(task)),
    ...field('Summary', opening(task.summary ?? '', SUMMARY).replace(/\n+/g, '\n')),
    ...field(
      'Files',
      listed([words.changeWords(task.files), words.firstFew(paths, FILES_NAMED)], ': '),
    ),
    ...field('Evidence', listed([words.evidenceWords(task), words.proofWords(task)], '; ')),
    ...field('Checks', checks.join('\n')),
    ...field('Caution', cautions.join('\n')),
    ...field('Route', words.routeLines(task).join('\n')),
    ...field('Took', words.effortWords(task)),
  ];
}

function providerLines(provider: ProviderSummary): string[] {
  const facts = providerColumns([provider]).flatMap(({ title, of }) => field(title, of(provider)));
  return [...wrap(provider.provider), ...facts];
}

function field(name: string, value: string | false | null | undefined): string[] {
  return value ? wrap(value, `  ${name}`.padEnd(14)) : [];
}
