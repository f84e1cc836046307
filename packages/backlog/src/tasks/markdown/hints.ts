import { oneLine } from '@cli-router/core/internal';
import {
  HINT_KEYS,
  isHintValue,
  TaskFileError,
  type Dependency,
  type Draft,
  type Hints,
} from '../draft.js';
import type { Item } from './outline.js';

const SETTING = /^[*`]{0,2}([A-Za-z][A-Za-z_ -]{1,11}?)[*`]{0,2}:(?:\*\*)?[ \t]*(.*)/;

/** What items such as `- cli: codex` set. Any other item is only text. */
export function readSettings(items: readonly Item[]): Pick<Draft, 'hints' | 'dependencies'> {
  const hints: Hints = {};
  const dependencies: Dependency[] = [];
  for (const { text, box, start } of items) {
    const [, label = '', written = ''] = (box ? null : SETTING.exec(text)) ?? [];
    const value = unquoted(written.replace(/<!--.*|\s#\s.*/, ''));
    // "Model: User" and "Effort: small" are somebody's notes.
    const key = HINT_KEYS.find((name) => name === label || (name === 'cli' && label === 'CLI'));
    if (/^depends[_-]?on$/i.test(label)) dependencies.push(...listed(value));
    else if (/^(?:depends on|dependencies|blocked by)$/i.test(label))
      dependencies.push(...mentioned(value));
    else if (key !== undefined && isHintValue(value)) hints[key] = value;
    else if (key !== undefined && (label === 'cli' || value.startsWith('-')))
      throw new TaskFileError(`'${key}' must be one name, not '${oneLine(value, 60)}'.`, start + 1);
  }
  return { hints, dependencies };
}

function listed(value: string): Dependency[] {
  return value
    .replace(/^\[(.*)\]$/, '$1')
    .split(',')
    .map(unquoted)
    .filter((name) => !/^(?:|none|-)$/i.test(name))
    .map((name) => ({ name, ifUnknown: 'refuse' }));
}

/** spec-kit writes "T-003 (needs the schema), T-005", and says why in the brackets. */
function mentioned(value: string): Dependency[] {
  const parts = value.replace(/\([^()]*\)/g, '').split(/[,;]|\sand\s/);
  return parts
    .flatMap((part) => [
      unquoted(part).replace(/^task\s+/i, ''),
      ...(part.match(/\b[A-Z]+-?\d+\b/g) ?? []),
    ])
    .filter(Boolean)
    .map((name) => ({ name, ifUnknown: 'ignore' }));
}

function unquoted(text: string): string {
  return text.trim().replace(/^[`'"‘“]|[`'"’”]$/g, '');
}
