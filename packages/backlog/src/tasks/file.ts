import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, isMapping, messageOf, RouterError } from '@cli-router/core/internal';
import { MOST_BYTES } from './limits.js';
import { parseTasks, type ParseTasksOptions } from './parse.js';
import type { TaskList } from './task.js';

export interface TaskFile extends TaskList {
  /** As it is on disk, with any byte order mark. */
  readonly text: string;
}

/** @throws {RouterError} if the file cannot be read, or is no task file. */
export async function readTaskFile(
  file: string,
  options: ParseTasksOptions = {},
): Promise<TaskFile> {
  const { name = file } = options;
  const text = await readTaskText(fs.createReadStream(file), name);
  return { ...(await parseTasks(text, { currentTag: currentTag(file), ...options, name })), text };
}

/** Stops at the size limit, so an endless stream is refused as quickly as a large file. */
export async function readTaskText(
  stream: AsyncIterable<Uint8Array>,
  name: string,
): Promise<string> {
  const refusal = (reason: string, cause?: unknown): RouterError =>
    new RouterError('invalid_file', `${name}: ${reason}`, { cause });
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      chunks.push(chunk);
      if ((size += chunk.length) > MOST_BYTES) break;
    }
  } catch (cause) {
    throw refusal(`cannot be read: ${UNREADABLE[codeOf(cause) ?? ''] ?? messageOf(cause)}`, cause);
  }
  if (size > MOST_BYTES) throw refusal('is larger than 5 MB, the limit for a task file; split it.');
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes) || bytes.includes(0)) throw refusal('is not UTF-8 text; save it as UTF-8.');
  return bytes.toString();
}

const UNREADABLE: Partial<Record<string, string>> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
};

/** Taskmaster keeps it in `.taskmaster/state.json`, above its `tasks` folder. */
function currentTag(file: string): string | undefined {
  const home = path.resolve(file, '..', '..');
  if (path.basename(home) !== '.taskmaster') return undefined;
  try {
    const state: unknown = JSON.parse(fs.readFileSync(path.join(home, 'state.json'), 'utf8'));
    return isMapping(state) && typeof state.currentTag === 'string' ? state.currentTag : undefined;
  } catch {
    return undefined;
  }
}
