import { digest } from '@cli-router/core/internal';

/** Enough to tell two values apart, and of no use for finding out what they were. */
export function fingerprint(value: unknown): string {
  return digest(JSON.stringify(value), 12);
}
