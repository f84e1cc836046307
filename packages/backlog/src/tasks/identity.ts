// A file's ids are used again: `split --force` starts at T001 once more, and plans are renumbered.
import { slugOf } from './ids.js';
import type { TaskHead } from './task.js';

/** It asks for what it did, whatever has happened to its headings and boxes. */
export function isUnchanged(before: TaskHead, now: TaskHead): boolean {
  if (before.url !== undefined) return before.url === now.url;
  return (
    before.fingerprint === now.fingerprint ||
    (slugOf(before.title) === slugOf(now.title) && before.detailDigest === now.detailDigest)
  );
}

/** It may have been reworded, but no other task has taken its id. */
export function isSameTask(before: TaskHead, now: TaskHead): boolean {
  const [old, title] = [`${slugOf(before.title)}-`, `${slugOf(now.title)}-`];
  const hasSameDetail = now.detailDigest !== undefined && now.detailDigest === before.detailDigest;
  return isUnchanged(before, now) || hasSameDetail || title.startsWith(old);
}
