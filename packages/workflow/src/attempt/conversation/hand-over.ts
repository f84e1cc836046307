// A conversation belongs to one run at a time. Were two to continue it, each would find the
// other's messages in it, and be charged the other's share of its totals.
import fs from 'node:fs';
import path from 'node:path';
import { codeOf } from '@cli-router/core/internal';
import { fingerprint } from './fingerprint.js';

/** Gives a finished run's conversation to the follow-up `runId`, unless another has it. */
export function takeOver(parentDir: string, id: string, runId: string): boolean {
  const file = markerOf(parentDir, id);
  try {
    fs.writeFileSync(file, runId, { flag: 'wx' });
    return true;
  } catch (error) {
    return codeOf(error) === 'EEXIST' && fs.readFileSync(file, 'utf8') === runId;
  }
}

export function wasTakenOver(runDir: string, id: string): boolean {
  return fs.existsSync(markerOf(runDir, id));
}

function markerOf(runDir: string, id: string): string {
  return path.join(runDir, `conversation-${fingerprint(id)}.continued-by`);
}
