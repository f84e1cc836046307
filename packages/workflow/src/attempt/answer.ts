import { readFileSync } from 'node:fs';
import { messageOf, type Tool } from '@cli-router/core';
import { readExcerpt, type AttemptRecord } from '@cli-router/store';
import { failure } from '../run/failure.js';
import type { Run } from '../run/run.js';
import { jsonAnswer } from './json-answer.js';

export const MAX_ANSWER_BYTES = 32 * 1024 * 1024;

/** Longer output is taken to say something without being read. */
const LONGEST_BLANK = 1024 * 1024;

export interface AnswerSource {
  readonly tool: Tool;
  readonly prefix: string;
  readonly stdoutBytes: number;
  /** What the provider's structured output gave, if there was any. */
  readonly streamed: string | undefined;
  /** An empty answer is a failure from a known provider, and must never replace a file. */
  readonly required: boolean;
}

/** Saves the answer of an attempt that succeeded, and returns what that adds to its record. */
export function saveAnswer({ folder, secrets }: Run, source: AnswerSource): Partial<AttemptRecord> {
  const { tool, prefix, stdoutBytes, streamed } = source;
  const [stdout, extracted] = [`${prefix}.stdout`, `${prefix}.extracted.md`];
  const output = tool.kind === 'command' ? tool.output : { format: 'provider', extract: undefined };
  let text = output.format === 'provider' ? streamed : undefined;
  if (output.format === 'json') {
    const found =
      stdoutBytes > MAX_ANSWER_BYTES
        ? { problem: 'its JSON is larger than 32 MB' }
        : jsonAnswer(readFileSync(folder.path(stdout), 'utf8'), output.extract);
    if ('problem' in found) return failure('extraction_failed', found.problem);
    text = found.isNull && source.required ? '' : found.answer;
  }
  if (source.required) {
    const isBlank =
      (text ?? streamed ?? readExcerpt(folder.path(stdout), LONGEST_BLANK)).trim() === '';
    if (isBlank) return failure('extraction_failed', 'its answer is empty');
  }
  // Decoding JSON may have put together a secret that the stream's redactor could not see.
  const answer = text === undefined ? undefined : secrets.redact(text);
  try {
    if (answer === undefined) folder.copy(stdout, extracted);
    else folder.write(extracted, answer);
  } catch (error) {
    // The attempt was paid for, so it must reach the manifest if that still fits on the disk.
    return failure('configuration_error', `${messageOf(error)}. Its output is kept as ${stdout}`);
  }
  return {
    extracted_bytes: answer === undefined ? stdoutBytes : Buffer.byteLength(answer),
    artifacts: { extracted },
    unsettled: true,
  };
}
