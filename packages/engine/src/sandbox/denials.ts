import fs from 'node:fs';
import path from 'node:path';
import { isMasked, ruleFor, type SandboxPolicy } from './policy.js';

/** What a sandbox kept a process from doing. */
export interface Denial {
  readonly path: string;
  readonly access: 'read' | 'write';
}

/** Bubblewrap's refusal of a write is the first of these, and Seatbelt's the second. */
const REFUSED = /read-only file system|\bEROFS\b|operation not permitted/i;
const NOT_THERE = /no such file|\bENOENT\b/i;
const ABSOLUTE_PATH =
  /(?<=['"`‘])\/[^'"`’\\]+(?=\\?['"`’])|(?<![\w.:/~-])\/[\w.][^\s'"`’\\:,;()]*/g;
/** A line ends at a line break, which may be spelt as JSON spells it. */
const LINE_END = /\n|\\n/;
const LONGEST_LINE = 2000;
const MOST_DENIALS = 5;

/**
 * The paths that a confined process's output complains of, where the policy is the cause. A sandbox
 * reports nothing itself, so a refusal that the process keeps quiet about is not found.
 */
export function findDenials(output: string, { rules }: SandboxPolicy): Denial[] {
  const denials = new Map<string, Denial>();
  const lines = output.split(LINE_END).filter((line) => line.trim() !== '');
  for (const [index, line] of lines.entries()) {
    if (denials.size === MOST_DENIALS) break;
    const isRefused = REFUSED.test(line);
    if (!isRefused && !NOT_THERE.test(line)) continue;
    // Rust programs give the path first, and the reason under "Caused by:".
    const explained = lines[index - 1]?.startsWith('Caused by:') ? lines[index - 2] : undefined;
    const file = pathIn(line) ?? pathIn(explained ?? '');
    if (file === undefined) continue;
    const access = ruleFor(rules, file)?.access ?? 'read';
    if (isMasked(access) && fs.existsSync(file)) denials.set(file, { path: file, access: 'read' });
    else if (isRefused && access !== 'write' && access !== 'private') {
      denials.set(file, { path: file, access: 'write' });
    }
  }
  return [...denials.values()];
}

/** The last is the one at fault: a shell names its script first, and `cp` its source. */
function pathIn(line: string): string | undefined {
  const found = line.slice(-LONGEST_LINE).match(ABSOLUTE_PATH)?.at(-1);
  return found && path.resolve(found);
}
