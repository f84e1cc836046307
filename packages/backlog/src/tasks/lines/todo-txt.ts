import { sortedBy, type Draft, type Drafts } from '../draft.js';
import { requireFewEnough } from '../limits.js';
import { Lines } from '../text-lines.js';

const DATE = String.raw`\d{4}-\d\d-\d\d\s+`;
const TASK = new RegExp(String.raw`^(\s*)(x\s+(?:${DATE})?)?(?:\(([A-Z])\)\s+)?(?:${DATE})?(.*)`);
const OWN_SIGN = new RegExp(String.raw`^\s*(?:\([A-Z]\)\s|(?:x\s+)?${DATE})|\s[+@]\p{L}`, 'u');
const NO_PRIORITY = 'Z'.charCodeAt(0) + 1;

/**
 * A task for each line, from priority A down. `undefined` if the text is no todo.txt.
 * @param isNamedSo Without that sign, most lines must have a priority, a date, a project or a context.
 */
export function readTodoTxt(text: string, isNamedSo: boolean): Drafts | undefined {
  const lines = new Lines(text);
  const filled = lines.all.flatMap((line, at) => (/^\s*(?:#|$)/.test(line) ? [] : at));
  const share = (pattern: RegExp): number =>
    filled.filter((at) => pattern.test(lines.at(at))).length / filled.length;
  // Many a TODO.txt is prose, or an outline with wrapped lines, whose lines are no tasks.
  const isList =
    share(OWN_SIGN) > 0.5 || (isNamedSo && share(/^\s+\S|^[-*=+~•]|^\d+[.)]\s|:\s*$/) === 0);
  if (!isList) return undefined;
  requireFewEnough(filled.length);

  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 10);
  const found = filled.map((at) => {
    const [, indent = '', done, priority, title = ''] = TASK.exec(lines.at(at)) ?? [];
    const start = lines.offsetOf(at) + indent.length;
    const draft: Draft = {
      title: title.trim(),
      status: done === undefined ? 'open' : 'done',
      detail: '',
      sections: [],
      hints: {},
      dependencies: [],
      ticks: done === undefined ? [{ start, end: start, text: `x ${today} ` }] : [],
      line: at + 1,
    };
    return { draft, rank: priority?.charCodeAt(0) ?? NO_PRIORITY };
  });
  const drafts = sortedBy(found, ({ rank }) => [rank]).map(({ draft }) => draft);
  return { format: 'todo.txt', drafts: drafts.filter(({ title }) => title), warnings: [] };
}
