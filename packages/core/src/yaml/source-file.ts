import {
  constructFromEvents,
  FAILSAFE_SCHEMA,
  mergeTag,
  nullCoreTag,
  YAMLException,
} from 'js-yaml';
import { messageOf, RouterError } from '../error.js';
import { oneLine } from '../text/display.js';
import { readText, readTextFile } from '../text/read-text.js';
import { createLocator } from './locate.js';
import {
  brokenLimit,
  MAX_BYTES,
  MAX_NODES,
  parseLeniently,
  TOO_DEEP,
  TOO_LARGE,
  TOO_MANY,
} from './parse.js';
import type { KeyPath } from './tree.js';

export interface Origin {
  /** The absolute path, or a word such as `stdin`. */
  readonly source: string;
  /** What messages call it. */
  readonly name: string;
}

/** A YAML file that a person wrote. Every scalar but null is still the text that they typed. */
export interface SourceFile extends Origin {
  readonly text: string;
  readonly value: unknown;
  readonly lineOf: (path: KeyPath) => number;
}

/** The text as it was saved, with any byte order mark. */
export function readSource(origin: Origin, stream?: AsyncIterable<Uint8Array>): Promise<string> {
  return readText(stream ?? origin.source, {
    maxBytes: MAX_BYTES,
    refusal: (why, cause) => refusal(origin, `: ${why}`, cause),
    keepsByteOrderMark: true,
  });
}

/** A file that another file names. Returns `undefined` only after calling `refuse`. */
export function readNamedFile(file: string, refuse: (why: string) => void): string | undefined {
  try {
    return readTextFile(file, { maxBytes: MAX_BYTES, refusal: (why) => new Error(why) });
  } catch (error) {
    refuse(messageOf(error));
    return undefined;
  }
}

export function parseSourceFile(saved: string, origin: Origin): SourceFile {
  if (Buffer.byteLength(saved) > MAX_BYTES) throw refusal(origin, `: ${TOO_LARGE}`);
  const text = saved.replace(/^\uFEFF/, '');
  try {
    const { text: source, events } = parseLeniently(text);
    // A node or a document is at most two events, so this many need not be built to be refused.
    if (events.length > 4 * MAX_NODES) throw refusal(origin, `: ${TOO_MANY}`);
    const [value, ...others] = constructFromEvents(events, {
      source,
      schema: FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag),
      maxTotalMergeKeys: MAX_NODES,
    }).filter((document) => document !== null);
    if (others.length > 0)
      throw refusal(origin, ": holds several YAML documents; remove the '---'");
    const broken = brokenLimit(value);
    if (broken) throw refusal(origin, `: ${broken}`);
    let locator: SourceFile['lineOf'] | undefined;
    const lineOf = (path: KeyPath): number => (locator ??= createLocator(source, events))(path);
    return { ...origin, text, value: value ?? {}, lineOf };
  } catch (cause) {
    if (!(cause instanceof YAMLException)) throw cause;
    const line = (cause.mark?.line ?? 0) + 1;
    const reason = cause.reason.includes('maxDepth')
      ? TOO_DEEP
      : `invalid YAML: ${cause.reason}${syntaxHint(cause.reason, text.split('\n')[line - 1] ?? '', text)}`;
    throw refusal(origin, `:${line}: ${reason}`, cause);
  }
}

function syntaxHint(reason: string, line: string, text: string): string {
  if (text.trimStart().startsWith('```')) return '. Remove the Markdown fence (```) around it.';
  if (reason.startsWith('duplicated')) return `: ${oneLine(line, 60)}`;
  if (reason === 'deficient indentation') return '. Is a quote or a bracket above left open?';
  if (/^ *\t/.test(line)) return '. Indent with spaces, not tabs.';
  if (line.includes('\u00a0')) return '. The line has a no-break space; use plain spaces.';
  // After a colon it turns the key into text, and the parser trips only on a later line.
  const joined = text.split('\n').findIndex((other) => /^[ -]*\w+:\u00a0/.test(other));
  if (joined !== -1) return `. Line ${joined + 1} has a no-break space; use plain spaces.`;
  return /[:-] +\{[\w.-]+\}/.test(line) ? '. Put quotes around text that starts with {.' : '';
}

function refusal({ name, source }: Origin, rest: string, cause?: unknown): RouterError {
  return new RouterError('invalid_file', name + rest, { source, cause });
}
