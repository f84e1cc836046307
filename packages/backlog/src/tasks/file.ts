import fs from 'node:fs';
import path from 'node:path';
import {
  isMapping,
  messageOf,
  readText,
  readTextFile,
  RouterError,
  type Environment,
  type TextRules,
} from '@cli-router/core/internal';
import { MOST_BYTES, MOST_TASKS } from './limits.js';
import { parseTaskPages, parseTasks, type ParseTasksOptions } from './parse.js';
import type { TaskList } from './task.js';

export interface TaskFile extends TaskList {
  /** As it is on disk, with any byte order mark. Empty for a folder. */
  readonly text: string;
  /** For a folder, the text of each of its files, by its path from there. */
  readonly pages?: ReadonlyMap<string, string> | undefined;
}

export interface ReadTaskFileOptions extends ParseTasksOptions {
  /** For `TASKMASTER_TAG`. */
  readonly env?: Environment | undefined;
}

/**
 * Reads a task file, or a folder with a file for each task.
 * @throws {RouterError} if it cannot be read, or holds no tasks.
 */
export async function readTaskFile(
  file: string,
  options: ReadTaskFileOptions = {},
): Promise<TaskFile> {
  const { name = file, env } = options;
  if (isFolder(file)) {
    const pages = readPages(file, name);
    return { ...(await parseTaskPages(pages, { ...options, name })), text: '', pages };
  }
  const text = await readText(file, rulesFor(name));
  const tag = env?.TASKMASTER_TAG === '' ? undefined : env?.TASKMASTER_TAG;
  return {
    ...(await parseTasks(text, { currentTag: tag ?? currentTag(file), ...options, name })),
    text,
  };
}

/** Changes whenever the file does, or any task file of a folder. */
export function stampOf(file: string): string {
  const files = isFolder(file) ? pagesIn(file).map((page) => path.join(file, page)) : [file];
  return files
    .map((each) => fs.statSync(each, { throwIfNoEntry: false }))
    .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`)
    .join();
}

export function readTaskText(stream: AsyncIterable<Uint8Array>, name: string): Promise<string> {
  return readText(stream, rulesFor(name));
}

function readPages(folder: string, name: string): Map<string, string> {
  try {
    const pages = pagesIn(folder);
    if (pages.length > MOST_TASKS + 1)
      throw refusal(
        name,
        `has ${pages.length} files, and the limit is ${MOST_TASKS} tasks; split it.`,
      );
    const texts = new Map<string, string>();
    let size = 0;
    for (const page of pages) {
      const text = readTextFile(path.join(folder, page), rulesFor(path.join(name, page)));
      size += Buffer.byteLength(text);
      if (size > MOST_BYTES)
        throw refusal(name, 'is larger than 5 MB, the limit for a task file; split it.');
      texts.set(page, text);
    }
    return texts;
  } catch (cause) {
    throw cause instanceof RouterError
      ? cause
      : refusal(name, `cannot be read: ${messageOf(cause)}`, cause);
  }
}

/** The Markdown files of a folder, in the order of their numbers. Backlog.md keeps its own in `tasks`. */
function pagesIn(folder: string): string[] {
  const inner = isFolder(path.join(folder, 'tasks')) ? 'tasks' : '.';
  return fs
    .readdirSync(path.join(folder, inner), { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && /^(?!\.|readme\.).*\.md$/i.test(entry.name))
    .map(({ name }) => ({ name, key: name.replace(/\d+/g, (digits) => digits.padStart(12, '0')) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ name }) => path.join(inner, name));
}

function isFolder(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isDirectory();
}

function rulesFor(name: string): TextRules {
  return {
    maxBytes: MOST_BYTES,
    refusal: (why, cause) => refusal(name, `${why}.`, cause),
    keepsByteOrderMark: true,
  };
}

function refusal(name: string, reason: string, cause?: unknown): RouterError {
  return new RouterError('invalid_file', `${name}: ${reason}`, { cause });
}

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
