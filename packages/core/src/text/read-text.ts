import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { codeOf, messageOf } from '../error.js';

export interface TextRules {
  readonly maxBytes: number;
  /** Makes the error to throw, from words such as "is not UTF-8 text". */
  readonly refusal: (why: string, cause?: unknown) => Error;
  /** For a file that will be written back. */
  readonly keepsByteOrderMark?: boolean;
}

const UNREADABLE: Partial<Record<string, string>> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
};

/** Reads a path or a stream. It stops at the limit, so an endless stream is refused quickly too. */
export async function readText(
  source: string | AsyncIterable<Uint8Array>,
  rules: TextRules,
): Promise<string> {
  // Starting a stream takes several milliseconds, which a plain file need not pay.
  if (typeof source === 'string' && orRefuse(rules, () => fs.statSync(source)).isFile())
    return readTextFile(source, rules);
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    const stream: AsyncIterable<Uint8Array> =
      typeof source === 'string' ? fs.createReadStream(source) : source;
    for await (const chunk of stream) {
      chunks.push(chunk);
      if ((size += chunk.length) > rules.maxBytes) break;
    }
  } catch (cause) {
    throw unreadable(rules, cause);
  }
  requireWithinLimit(size, rules);
  return decode(Buffer.concat(chunks), rules);
}

/** Like `readText`, for a plain file alone. A pipe or a device could block for ever. */
export function readTextFile(file: string, rules: TextRules): string {
  const stats = orRefuse(rules, () => fs.statSync(file));
  if (!stats.isFile()) throw rules.refusal('is not a file');
  requireWithinLimit(stats.size, rules);
  const bytes = orRefuse(rules, () => fs.readFileSync(file));
  return decode(bytes, rules);
}

function requireWithinLimit(size: number, { maxBytes, refusal }: TextRules): void {
  if (size > maxBytes)
    throw refusal(`is larger than the limit of ${Math.round(maxBytes / 2 ** 20)} MB`);
}

function decode(bytes: Buffer, { refusal, keepsByteOrderMark }: TextRules): string {
  // UTF-16 with no byte order mark passes for UTF-8, but for its NULs.
  if (!isUtf8(bytes) || bytes.includes(0)) throw refusal('is not UTF-8 text; save it as UTF-8');
  return new TextDecoder('utf-8', { ignoreBOM: keepsByteOrderMark }).decode(bytes);
}

function orRefuse<Result>(rules: TextRules, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw unreadable(rules, cause);
  }
}

function unreadable({ refusal }: TextRules, cause: unknown): Error {
  return refusal(`cannot be read: ${UNREADABLE[codeOf(cause) ?? ''] ?? messageOf(cause)}`, cause);
}
