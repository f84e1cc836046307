import { createHash } from 'node:crypto';

/** Enough to tell two values apart, and of no use for finding out what they were. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
}
