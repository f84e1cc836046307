import { oneLine } from '@cli-router/core/internal';
import {
  HINT_KEYS,
  isHintValue,
  TaskFileError,
  type Dependency,
  type Draft,
  type Hints,
} from '../draft.js';
import type { JsonValue } from './value.js';

type Shared = Pick<Draft, 'ownId' | 'partIds' | 'title' | 'hints' | 'dependencies' | 'line'>;

/** What every JSON format says in the same way. `keys` are the format's own names for the rest. */
export function sharedFields(
  task: JsonValue,
  keys: { readonly id: string; readonly dependencies?: string },
): Shared {
  const title = task.get('title').text;
  if (title === undefined) throw new TaskFileError("a task needs a 'title'.", task.line);
  const id = task.get(keys.id).text;
  const named = (key: string | undefined, ifUnknown: Dependency['ifUnknown']): Dependency[] =>
    (key === undefined ? [] : task.get(key).items).flatMap(({ text }) =>
      text === undefined ? [] : { name: text, ifUnknown },
    );
  return {
    ownId: oneLine(id ?? '', 100).replace(/[\s,]+/g, '-') || undefined,
    partIds: [],
    title,
    hints: hintsOf(task),
    dependencies: [...named('depends_on', 'refuse'), ...named(keys.dependencies, 'warn')],
    line: task.line,
  };
}

/** Paragraphs, each under its label if it has one. Those with no text are left out. */
export function paragraphs(
  ...parts: readonly (readonly [label: string, text: string | undefined])[]
): string {
  return parts
    .flatMap(([label, text]) => (text ? `${label && `${label}:\n`}${text}` : []))
    .join('\n\n');
}

function hintsOf(task: JsonValue): Hints {
  const hints: Hints = {};
  for (const key of HINT_KEYS) {
    const { text, type, line } = task.get(key);
    // A number under `effort` is somebody's estimate.
    if (text === undefined || type !== 'String') continue;
    if (isHintValue(text)) hints[key] = text;
    else if (key !== 'effort' || text.startsWith('-'))
      throw new TaskFileError(`'${key}' must be one name, not '${oneLine(text, 60)}'.`, line);
  }
  return hints;
}
