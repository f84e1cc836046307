import fs from 'node:fs';
import os from 'node:os';

/** Pipes and output files for an agent and a git command, and some to spare while they start. */
const PER_STAGE = 14;

/** How many of `wanted` stages can run at once within the limit on open files. Node cannot read it. */
export function stagesThatFit(wanted: number): number {
  const held: number[] = [];
  try {
    while (held.length < wanted * PER_STAGE) held.push(fs.openSync(os.devNull, 'r'));
  } catch {
    // That was the limit.
  }
  for (const descriptor of held) fs.closeSync(descriptor);
  return Math.max(Math.floor(held.length / PER_STAGE), 1);
}
