import { oneLine } from '@cli-router/core/internal';
import {
  globsIn,
  HINT_KEYS,
  isHintValue,
  TaskFileError,
  type Dependency,
  type Draft,
  type Hints,
} from '../draft.js';
import type { Item } from './outline.js';

const SETTING = /^[*`]{0,2}([A-Za-z][A-Za-z_ -]{1,11}?)[*`]{0,2}:(?:\*\*)?[ \t]*(.*)/;
const RANGE = /\b([A-Z]+-?)(\d+) ?(?:[-–—]|\.\.|to|through) ?\1(\d+)\b/;
const LONGEST_RANGE = 200;

/** What items such as `- cli: codex` set. Any other item is only text. */
export function readSettings(
  items: readonly Pick<Item, 'text' | 'box' | 'start'>[],
): Pick<Draft, 'hints' | 'dependencies' | 'may_change'> {
  const hints: Hints = {};
  const dependencies: Dependency[] = [];
  const globs: string[] = [];
  for (const { text, box, start } of items) {
    const [, label = '', written = ''] = (box ? null : SETTING.exec(text)) ?? [];
    const value = unquoted(written.replace(/<!--.*|\s#\s.*/, ''));
    // "Model: User" and "Effort: small" are somebody's notes.
    const key = HINT_KEYS.find((name) => name === label || (name === 'cli' && label === 'CLI'));
    if (/^depends[_-]?on$/i.test(label)) dependencies.push(...listed(value));
    else if (label === 'may_change')
      globs.push(...globsIn(text.replace(/^[^:]*:(?:\*\*(?=\s))?|\n[^]*/g, '')));
    else if (/^(?:depends(?: on)?|dependencies|blocked by)$/i.test(label))
      dependencies.push(...mentioned(value));
    else if (key !== undefined && isHintValue(value)) hints[key] = value;
    else if (key !== undefined && (label === 'cli' || value.startsWith('-')))
      throw new TaskFileError(`'${key}' must be one name, not '${oneLine(value, 60)}'.`, start + 1);
  }
  return { hints, dependencies, may_change: globs.length > 0 ? globs : undefined };
}

function listed(value: string): Dependency[] {
  return value
    .replace(/^\[(.*)\]$/, '$1')
    .split(',')
    .map(unquoted)
    .filter((name) => !/^(?:|none|-)$/i.test(name))
    .map((name) => ({ name, ifUnknown: 'refuse' }));
}

/** Whether an item is our own `depends_on`, even one that names nothing. */
export function statesDependencies({ text }: Item): boolean {
  return /^depends[_-]?on$/i.test(SETTING.exec(text)?.[1] ?? '');
}

/** The tasks that prose names, as in "T-003 (needs the schema), T-005 and T007-T009". */
export function mentioned(value: string): Dependency[] {
  const parts = value.replace(/\([^()]*\)/g, '').split(/[,;]|\sand\s/);
  return parts
    .flatMap((part) => [
      unquoted(part).replace(/^(?:tasks?|phases?|steps?)\s+|^#|\.$/gi, ''),
      ...(part.match(/\b[A-Z]+-?\d+\b/g) ?? []),
      ...inRange(part),
    ])
    .filter(Boolean)
    .map((name) => ({ name, ifUnknown: 'ignore' }));
}

function inRange(text: string): string[] {
  const [, prefix = '', from = '', to = ''] = RANGE.exec(text) ?? [];
  return Array.from(
    { length: Math.min(Number(to) - Number(from), LONGEST_RANGE) },
    (_, step) => prefix + String(Number(from) + step).padStart(from.length, '0'),
  );
}

function unquoted(text: string): string {
  return text.trim().replace(/^[`'"‘“]|[`'"’”]$/g, '');
}
