import { createHash } from 'node:crypto';

/** SHA-256 in hexadecimal, or the start of it. Stored names hold these, so it never changes. */
export function digest(data: string | Uint8Array, length?: number): string {
  return createHash('sha256').update(data).digest('hex').slice(0, length);
}
