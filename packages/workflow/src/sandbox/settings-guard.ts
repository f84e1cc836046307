// A mount can protect only a file that exists and is no link. The others are checked afterwards.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '@cli-router/core/internal';

/** Returns a function that undoes what has appeared at these paths since, and says what it did. */
export function guardSettings(files: readonly string[]): () => string[] {
  const unprotected = files.flatMap((file) => {
    const status = statusOf(file);
    if (status?.isSymbolicLink()) return { file, link: fs.readlinkSync(file) };
    return status ? [] : { file, link: undefined };
  });
  return () =>
    unprotected.flatMap(({ file, link }) => {
      try {
        return restore(file, link) ?? [];
      } catch (error) {
        return `${file} appeared during a confined process, and could not be moved aside: ${messageOf(error)}`;
      }
    });
}

function restore(file: string, link: string | undefined): string | undefined {
  const status = statusOf(file);
  if (status?.isSymbolicLink() && fs.readlinkSync(file) === link) return undefined;
  const isHarmless = !status || (status.isDirectory() && !holdsAnything(file));
  if (isHarmless && link === undefined) return undefined;

  const aside = `${file}.moved-by-cli-router-${Date.now()}`;
  if (status) fs.renameSync(file, aside);
  if (link !== undefined) fs.symlinkSync(link, file);
  return status
    ? `${file} appeared during a confined process, and could steer later runs; it is now ${path.basename(aside)}`
    : `the link ${file} was removed during a confined process, and has been put back`;
}

function holdsAnything(folder: string): boolean {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.some((entry) => !entry.isDirectory());
}

function statusOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
