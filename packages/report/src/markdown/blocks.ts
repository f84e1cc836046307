import { shortCommit } from '@cli-router/core/internal';
import { commandLine } from '@cli-router/workflow/internal';
import type { ProviderSummary, ReportTask } from '../summary/model.js';
import { cautionsOf } from '../summary/needs.js';
import { NEED_LABELS } from '../words/labels.js';
import type { WordedNeed } from '../words/needs.js';
import { providerColumns } from '../words/providers.js';
import { listed, opening } from '../words/quantities.js';
import * as words from '../words/task.js';
import { code, fenced, inline, quote } from './escape.js';

const SUMMARY = { lines: 12, characters: 900 };
const MESSAGE = { lines: 20, characters: 2000 };
const FILES_NAMED = 10;

export function paragraphs(parts: Parameters<typeof listed>[0]): string {
  return listed(parts, '\n\n');
}

export function needBlock(need: WordedNeed): string {
  const { kind, subject, message, note, cause, command, tasks } = need;
  return paragraphs([
    `### ${NEED_LABELS[kind]}: ${inline(subject)}`,
    quote(opening(message, MESSAGE)),
    cause && fenced(cause, 'text'),
    kind === 'held' && paragraphs(tasks.map(holdBlock)),
    note && inline(note),
    command && fenced(commandLine(command), 'sh'),
  ]);
}

function holdBlock(task: ReportTask): string | undefined {
  const sides = words.holdSides(task);
  if (!sides) return undefined;
  const facts = [
    fact('Changed', words.firstFew(sides.paths.map(code), FILES_NAMED)),
    fact("The agent's reason", inline(sides.reason, 900)),
    fact('The reviewer', inline(sides.review, 900)),
  ];
  return paragraphs([
    listed(facts, '\n'),
    sides.failure && fenced(opening(sides.failure, MESSAGE), 'text'),
  ]);
}

export function needLine({ kind, subject, message }: WordedNeed): string {
  return `- **${NEED_LABELS[kind]}:** ${inline(subject, 80)} — ${inline(message, 120)}`;
}

export function taskBlock(task: ReportTask): string {
  const paths = task.files.map(({ path }) => code(path));
  const checks = task.checks.map(
    (check) => `${code(check.description)} ${inline(words.checkWords(check))}`,
  );
  const note = words.noteWords(task);
  const facts = [
    fact(
      'Files',
      listed([words.changeWords(task.files), words.firstFew(paths, FILES_NAMED)], ': '),
    ),
    fact('Evidence', inline(listed([words.evidenceWords(task), words.proofWords(task)], '; '))),
    fact('Checks', checks.join('; ')),
    ...cautionsOf(task).map(({ message }) => fact('Caution', inline(message))),
    fact('Route', inline(words.routeLines(task).join('; '), 900)),
    fact('Took', inline(words.effortWords(task))),
    fact('Branch', code(task.branch ?? '')),
  ];
  return paragraphs([
    `### ${inline(task.title)}`,
    listed([`**${inline(words.stateWords(task))}**`, code(task.id), commitOf(task)], ' · '),
    note && inline(note),
    quote(opening(task.summary ?? '', SUMMARY)),
    listed(facts, '\n'),
  ]);
}

export function taskLine(task: ReportTask): string {
  const facts = listed([words.changeWords(task.files), commitOf(task)]);
  const title = `- **${inline(words.stateWords(task))}:** ${inline(task.title, 100)}`;
  return listed([title, facts && `(${facts})`], ' ');
}

export function providerTable(providers: readonly ProviderSummary[]): string {
  const columns = providerColumns(providers);
  const rows = [
    ['Provider', ...columns.map(({ title }) => title)],
    ['---', ...columns.map(({ numeric }) => (numeric ? '--:' : '---'))],
    ...providers.map((provider) => [
      inline(provider.provider, 40),
      ...columns.map(({ of }) => inline(of(provider) ?? '–')),
    ]),
  ];
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function fact(name: string, value: string): string {
  return value && `- **${name}:** ${value}`;
}

function commitOf({ commit }: ReportTask): string | null {
  return commit && inline(shortCommit(commit));
}
