import { sortedBy, type Draft, type Drafts } from '../draft.js';
import { requireFewEnough } from '../limits.js';
import { canRun, statusNamed } from '../status.js';
import type { TaskStatus, Tick } from '../task.js';
import { Lines } from '../text-lines.js';

interface Headline {
  readonly line: number;
  readonly level: number;
  /** The line after all that is under it. */
  end: number;
  readonly keyword: string | undefined;
  readonly status: TaskStatus | undefined;
  readonly priority: string;
  readonly title: string;
  readonly parent: Headline | undefined;
}

const HEADLINE = /^(\*+)[ \t]+(\S+)(.*)/;
const DECLARATION = /^#\+(?:SEQ_|TYP_)?TODO:(.*)/i;
const ORDERED = /^[ \t]*:ORDERED:[ \t]+t\b/im;
const OPEN_BOX = /^\s*(?:[-+]|\s\*|\d+[.)])\s+\[(?=[ -]\])/;
/** Org rewrites these itself, as a task is planned and clocked. */
const BOOKKEEPING = /^\s*(?:(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|:[\w-]+:)/;

/** Each headline with a keyword is a task, unless it is under an open one. `undefined` if there is none. */
export function readOrgTasks(text: string): Drafts | undefined {
  const lines = new Lines(text);
  const declared = declaredKeywords(lines);
  const closing = [...declared.keys()].filter((word) => declared.get(word) === 'done');
  const done = closing.find((word) => statusNamed(word) === 'done') ?? closing[0] ?? 'DONE';
  const isSequence = ORDERED.test(text);
  const headlines = headlinesOf(lines, declared);
  const byLine = new Map(headlines.map((headline) => [headline.line, headline]));
  const tasks = headlines.filter(
    (each) => each.status && !above(each).some(({ status }) => status && status !== 'done'),
  );
  if (tasks.length === 0) return undefined;
  requireFewEnough(tasks.length);

  const tickAt = (line: number): Tick[] => {
    const { keyword, status } = byLine.get(line) ?? {};
    const item = lines.at(line);
    const start =
      lines.offsetOf(line) +
      (keyword ? item.indexOf(keyword) : (OPEN_BOX.exec(item)?.[0].length ?? NaN));
    if (keyword)
      return status && canRun(status)
        ? [{ start, end: start + keyword.length, text: done, item }]
        : [];
    return Number.isNaN(start) ? [] : [{ start, end: start + 1, text: 'X', item }];
  };
  const inOrder = isSequence ? tasks : sortedBy(tasks, ({ priority }) => [priority.charCodeAt(0)]);
  const drafts = inOrder.map((task, place): Draft => {
    const { line, end, title, status = 'open' } = task;
    const body = Array.from({ length: end - line - 1 }, (_, below) => line + 1 + below).filter(
      (at) => !BOOKKEEPING.test(lines.at(at)),
    );
    const own = tickAt(line).map((tick) => ({ ...tick, item: undefined }));
    return {
      title,
      status,
      detail: lines.textOf(body.map((start) => ({ start, end: start + 1 }))),
      sections: above(task).map(({ title: heading }) => ({ heading, prose: '' })),
      hints: {},
      dependencies: [],
      ticks: canRun(status) ? [...own, ...body.flatMap(tickAt)] : [],
      wave: isSequence ? place : undefined,
      line: line + 1,
    };
  });
  return { format: 'org', drafts, warnings: [] };
}

/** In `#+TODO: TODO NEXT | DONE CANCELLED` the bar parts open from closed. Without one, the last word is closed. */
function declaredKeywords({ all }: Lines): Map<string, TaskStatus> {
  const keywords = new Map<string, TaskStatus>();
  for (const line of all) {
    const words: string[] =
      DECLARATION.exec(line)?.[1]
        ?.replace(/\([^()]*\)/g, '')
        .match(/\||[^\s|]+/g) ?? [];
    const bar = words.indexOf('|');
    words.forEach((word, at) => {
      const named = statusNamed(word);
      const isClosed = at > (bar === -1 ? words.length - 2 : bar);
      if (at !== bar)
        keywords.set(word, isClosed && named !== 'skipped' ? 'done' : (named ?? 'open'));
    });
  }
  return keywords;
}

function headlinesOf(lines: Lines, declared: ReadonlyMap<string, TaskStatus>): Headline[] {
  const headlines: Headline[] = [];
  lines.all.forEach((text, line) => {
    const [, stars, first = '', rest = ''] = HEADLINE.exec(text) ?? [];
    if (stars === undefined) return;
    let parent = headlines.at(-1);
    for (; parent && parent.level >= stars.length; parent = parent.parent) parent.end = line;
    const named =
      declared.get(first) ?? (/^[A-Z-]{3,}$/.test(first) ? statusNamed(first) : undefined);
    const written = (named ? rest : first + rest).trim();
    const isShelved = /^COMMENT\b|:ARCHIVE:/.test(written);
    const title = written.replace(/^\[#\w\]|\s:[\w@#%:]+:$|\[\d*[/%]\d*\]/g, '').trim();
    headlines.push({
      line,
      level: stars.length,
      end: lines.length,
      keyword: named && first,
      status: isShelved ? 'skipped' : title ? named : undefined,
      priority: /^\[#(\w)\]/.exec(written)?.[1] ?? 'B',
      title,
      parent,
    });
  });
  return headlines;
}

/** The outermost first. */
function above({ parent }: Headline): Headline[] {
  return parent ? [...above(parent), parent] : [];
}
