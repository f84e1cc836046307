import { formatCount } from '@cli-router/core/internal';
import type { Report } from '../summary/model.js';
import { headline, sandboxWords } from '../words/headline.js';
import { sortNeeds } from '../words/needs.js';
import { capitalised, listed } from '../words/quantities.js';
import { closedWords, isClosed } from '../words/task.js';
import { needBlock, needLine, paragraphs, providerTable, taskBlock, taskLine } from './blocks.js';
import { code, inline } from './escape.js';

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
