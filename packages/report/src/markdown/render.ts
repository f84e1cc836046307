import { formatCount, shortCommit } from '@cli-router/core/internal';
import { commandLine } from '@cli-router/workflow/internal';
import type { ProviderSummary, Report, ReportTask } from '../summary/model.js';
import { cautionsOf } from '../summary/needs.js';
import { headline, sandboxWords } from '../words/headline.js';
import { NEED_LABELS } from '../words/labels.js';
import { sortNeeds, type WordedNeed } from '../words/needs.js';
import { providerColumns } from '../words/providers.js';
import { capitalised, listed, opening } from '../words/quantities.js';
import * as words from '../words/task.js';
import { closedWords, isClosed } from '../words/task.js';
import { code, fenced, inline, quote } from './escape.js';

/** GitHub takes 65,536 characters. The rest is for the headings and the notes of what was cut. */
const ROOM = 64_500;
const NOTES_ROOM = 10_000;
const MOST_PROVIDERS = 30;

/** For a pull request: under GitHub's limit, and with no mention, link or markup of anyone else's. */
export function renderMarkdown(report: Report): string {
  const about = [
    `${capitalised(report.kind)} ${code(report.id)}`,
    code(report.name),
    report.branch && `branch ${code(report.branch)}`,
    sandboxWords(report),
  ];
  const head = paragraphs([`**${inline(headline(report))}**`, listed(about, ' · ')]);
  const providers = report.providers.slice(0, MOST_PROVIDERS);
  const notes = (report.notes ?? []).map(({ task, text }) => `- ${code(task)}: ${inline(text)}`);
  const foot = paragraphs([
    section('Notes for later tasks', within(notes, NOTES_ROOM, String).join('\n')),
    providers.length > 0 ? section('Providers', providerTable(providers)) : '',
  ]);
  const room = ROOM - head.length - foot.length;
  const sorted = sortNeeds(report);
  const needs = fitted(sorted.open, room / 3, needBlock, needLine);
  const cautions = fitted(sorted.cautions, room / 6, needBlock, needLine);
  const open = report.tasks.filter((task) => !isClosed(task));
  const tasks = fitted(open, room - needs.length - cautions.length, taskBlock, taskLine);
  return `${paragraphs([
    head,
    section('Needs you', needs),
    section('Cautions', cautions),
    section(
      report.kind === 'run' ? 'The run' : 'Tasks',
      paragraphs([tasks, closedWords(report.tasks)]),
    ),
    foot,
  ])}\n`;
}

function section(title: string, body: string): string {
  return body && `## ${title}\n\n${body}`;
}

/** Every item in full if there is room; else a line for each, as far as the room goes. */
function fitted<Item>(
  items: readonly Item[],
  room: number,
  block: (item: Item) => string,
  line: (item: Item) => string,
): string {
  const blocks = within(items, room, block);
  if (blocks.length === items.length) return paragraphs(blocks);
  const lines = within(items, room, line);
  const rest = items.length - lines.length;
  return paragraphs([
    lines.join('\n'),
    `_Shortened to fit${rest > 0 ? `, without the last ${formatCount(rest)}` : ''}. For all of it, run \`cli-router report --open\`._`,
  ]);
}

function within<Item>(
  items: readonly Item[],
  room: number,
  render: (item: Item) => string,
): string[] {
  const parts: string[] = [];
  let left = room;
  for (const item of items) {
    const part = render(item);
    left -= part.length + 2;
    if (left < 0) break;
    parts.push(part);
  }
  return parts;
}

const SUMMARY = { lines: 12, characters: 900 };
const MESSAGE = { lines: 20, characters: 2000 };
const FILES_NAMED = 10;

function paragraphs(parts: Parameters<typeof listed>[0]): string {
  return listed(parts, '\n\n');
}

function needBlock(need: WordedNeed): string {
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

function needLine({ kind, subject, message }: WordedNeed): string {
  return `- **${NEED_LABELS[kind]}:** ${inline(subject, 80)} — ${inline(message, 120)}`;
}

function taskBlock(task: ReportTask): string {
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

function taskLine(task: ReportTask): string {
  const facts = listed([words.changeWords(task.files), commitOf(task)]);
  const title = `- **${inline(words.stateWords(task))}:** ${inline(task.title, 100)}`;
  return listed([title, facts && `(${facts})`], ' ');
}

function providerTable(providers: readonly ProviderSummary[]): string {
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
