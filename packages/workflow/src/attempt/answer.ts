import fs from 'node:fs';
import path from 'node:path';
import {
  isMapping,
  RouterError,
  sortedJson,
  storing,
  sumUsage,
  type Stage,
} from '@cli-router/core/internal';
import {
  readExcerpt,
  timestamp,
  type AttemptRecord,
  type AttemptStart,
  type ByteFilter,
} from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Secrets } from '../prepare/secrets.js';
import { MAX_ANSWER_BYTES } from '../prompt/inputs.js';
import { failure, type Failure } from '../state/failure.js';

/** How many lines that look like the start of JSON are tried before giving up. */
const MOST_STARTS = 20;

export const ANSWER_SUFFIX = '.extracted.md';

/** Longer output is not read whole, and is taken to say something. */
const LONGEST_READ = 1024 * 1024;

/** No view shows more than this of either end of an answer. */
const SHOWN_BYTES = 2 * 1024 * 1024;

interface AnswerSource {
  readonly stage: Stage;
  readonly prepared: PreparedRoute;
  /** The artifact that holds what the tool printed. */
  readonly stdout: string;
  /** What the provider's structured output gave, if there was any. */
  readonly streamed: string | undefined;
}

export type SavedAnswer =
  | { readonly extracted: string; readonly bytes: number }
  /** `retry` means that there is an answer, which may be saved once the disk allows. */
  | { readonly failure: Failure; readonly retry: boolean };

/** Saves the answer of an agent that succeeded, beside its output. */
export function saveAnswer(
  { folder, secrets }: Uses<'folder' | 'secrets'>,
  source: AnswerSource,
): SavedAnswer {
  const { stdout } = source;
  const found = findAnswer(folder.path(stdout), source);
  if ('problem' in found)
    return { failure: failure('extraction_failed', found.problem), retry: false };
  const extracted = answerName(stdout);
  try {
    const text = found.text ?? storing(stdout, () => shortText(folder.path(stdout)));
    if (text === undefined) {
      folder.copy(stdout, extracted, filterFor(secrets, folder.path(stdout), source.stage));
      return { extracted, bytes: fs.statSync(folder.path(extracted)).size };
    }
    // Decoding JSON may have put together a secret that the stream's redactor could not see.
    const redacted = secrets.redact(text);
    folder.write(extracted, redacted);
    return { extracted, bytes: Buffer.byteLength(redacted) };
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    const message = `${error.message}. Its output is kept as ${stdout}`;
    return { failure: failure('configuration_error', message), retry: true };
  }
}

/** The artifact for the answer in an attempt's `stdout`. */
export function answerName(stdout: string): string {
  return path.parse(stdout).name + ANSWER_SUFFIX;
}

/** A file's text; `undefined` if it is long or is not text, and so must be copied as bytes. */
function shortText(file: string): string | undefined {
  const text = readExcerpt(file, LONGEST_READ);
  return Buffer.byteLength(text) < LONGEST_READ && !text.includes('\uFFFD') ? text : undefined;
}

/**
 * The artifacts of an attempt that has no answer, whose output a view shows instead. A hand-written
 * command's output is kept raw, so the end of one that holds a secret gets a copy without it.
 */
export function withRedactedCopies(
  { folder, secrets }: Uses<'folder' | 'secrets'>,
  artifacts: AttemptRecord['artifacts'],
): AttemptRecord['artifacts'] {
  const copies = (['stdout', 'stderr'] as const).flatMap((stream) => {
    const name = artifacts[stream];
    if (name === undefined || !fs.existsSync(folder.path(name))) return [];
    const raw = readExcerpt(folder.path(name), -MAX_ANSWER_BYTES);
    const redacted = secrets.redact(raw);
    if (redacted === raw) return [];
    const copy = folder.nameBeside(name, `.${stream}.redacted`);
    folder.write(copy, redacted);
    return [[`redacted_${stream}`, copy] as const];
  });
  return { ...artifacts, ...Object.fromEntries(copies) };
}

/**
 * A search for secrets takes 5 ms a megabyte. An answer that is too large for a prompt, and goes to no
 * file, is only ever shown by its two ends, so its middle stays as raw as the output beside it.
 */
function filterFor({ redactor }: Secrets, file: string, { outputFile }: Stage): ByteFilter {
  const filter = redactor.stream();
  const { size } = fs.statSync(file);
  if (size <= MAX_ANSWER_BYTES || outputFile !== undefined) return filter;
  let position = 0;
  return {
    push(chunk) {
      const start = position;
      position += chunk.length;
      if (start < SHOWN_BYTES || position > size - SHOWN_BYTES) return filter.push(chunk);
      const held = filter.end();
      return held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    },
    end: () => filter.end(),
  };
}

/** With no `text`, the answer is the whole output. */
function findAnswer(
  file: string,
  { stage, prepared, streamed }: AnswerSource,
): { text: string | undefined } | { problem: string } {
  const { tool } = prepared.route;
  const output = tool.kind === 'command' ? tool.output : { format: 'provider', extract: undefined };
  // An empty answer is a failure from a known provider, and must never replace a file.
  const required = prepared.provider !== undefined || stage.outputFile !== undefined;
  let text = output.format === 'provider' ? streamed : undefined;
  if (output.format === 'json') {
    if (fs.statSync(file).size > MAX_ANSWER_BYTES)
      return { problem: 'its JSON is larger than 32 MB' };
    const found = jsonAnswer(fs.readFileSync(file, 'utf8'), output.extract);
    if ('problem' in found) return found;
    text = found.isNull && required ? '' : found.answer;
  }
  const isBlank = required && (text ?? streamed ?? readExcerpt(file, LONGEST_READ)).trim() === '';
  return isBlank ? { problem: 'its answer is empty' } : { text };
}

/** The value at a dotted path in a tool's JSON output, as text. */
function jsonAnswer(
  stdout: string,
  path: string | undefined,
): { answer: string; isNull: boolean } | { problem: string } {
  const parsed = parseAfterNotice(stdout);
  if (!parsed) return { problem: 'its output is not JSON' };
  const keys = path ? path.split('.') : [];
  let value = keys.length > 0 ? finalEvent(parsed.value) : parsed.value;
  for (const key of keys) {
    if (
      typeof value !== 'object' ||
      value === null ||
      !Object.prototype.propertyIsEnumerable.call(value, key)
    ) {
      return { problem: `its JSON has no '${path ?? ''}'` };
    }
    value = Reflect.get(value, key);
  }
  return {
    answer: typeof value === 'string' ? value : sortedJson(value, '  '),
    isNull: value === null,
  };
}

function parseAfterNotice(text: string): { value: unknown } | undefined {
  const starts = /\n(?=[[{])/g;
  for (let tries = 0; tries < MOST_STARTS; tries++) {
    try {
      return { value: JSON.parse(text.slice(starts.lastIndex).trim()) };
    } catch {
      if (!starts.test(text)) break;
    }
  }
  return undefined;
}

/** With `--verbose`, claude prints a list of events, the last of which is its usual result. */
function finalEvent(value: unknown): unknown {
  const events: readonly unknown[] = Array.isArray(value) ? value : [];
  return events.findLast((event) => isMapping(event) && event.type === 'result') ?? value;
}

/** The record of an attempt that ends now, and of which nothing more is known. */
export function blankRecord(start: AttemptStart): AttemptRecord {
  return {
    ...start,
    finished_at: timestamp(),
    duration_seconds: 0,
    command: [],
    exit_code: 0,
    failure_kind: null,
    error: null,
    subprocess_seconds: 0,
    stdout_bytes: 0,
    stderr_bytes: 0,
    extracted_bytes: 0,
    usage: sumUsage([]),
    session_id: null,
    resets_at: null,
    artifacts: {},
  };
}

/** The record of an attempt whose agent succeeded. It is `unsettled` if there is an answer to verify. */
export function withAnswer(record: AttemptRecord, answer: SavedAnswer): AttemptRecord {
  if ('failure' in answer)
    return { ...record, ...answer.failure, unsettled: answer.retry || undefined };
  const artifacts = { ...record.artifacts, extracted: answer.extracted };
  return { ...record, extracted_bytes: answer.bytes, artifacts, unsettled: true };
}
