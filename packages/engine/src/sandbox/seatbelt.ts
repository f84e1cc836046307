import path from 'node:path';
import { ruleFor, type ResolvedRule } from './policy.js';

const OPENING = [
  '(version 1)',
  '(allow default)',
  '(deny file-write*)',
  '(allow file-write* (subpath "/dev"))',
  // Each of these would start a program outside the sandbox.
  '(deny appleevent-send lsopen job-creation)',
];

/** A profile for macOS's `sandbox-exec`, in which the last rule that matches wins. */
export function seatbeltProfile(rules: readonly ResolvedRule[]): string {
  const lines = rules.flatMap((rule, index) => [
    ...pins(rule, rules.slice(0, index)),
    ...linesFor(rule),
  ]);
  return [...OPENING, ...new Set(lines)].join('\n');
}

function linesFor({ path: file, access }: ResolvedRule): string[] {
  const within = `(subpath ${JSON.stringify(file)})`;
  const sockets = `network-outbound (remote unix-socket ${within})`;
  if (access === 'hide') {
    return [`(deny file-read-data file-write* ${within})`, `(deny ${sockets})`];
  }
  // Seatbelt has no mounts, so a private folder is the real one, and an overlay is read-only.
  const writing = access === 'write' || access === 'private' ? 'allow' : 'deny';
  return [`(allow file-read-data ${within})`, `(${writing} file-write* ${within})`];
}

/** Rules go by path, so a protected file would escape them if a folder above it were renamed. */
function pins({ path: file, access }: ResolvedRule, outer: readonly ResolvedRule[]): string[] {
  if (access === 'write' || access === 'private') return [];
  const lines: string[] = [];
  for (let folder = path.posix.dirname(file); folder !== '/'; folder = path.posix.dirname(folder)) {
    if (ruleFor(outer, folder)?.access !== 'write') break;
    lines.push(`(deny file-write-unlink (literal ${JSON.stringify(folder)}))`);
  }
  return lines;
}
