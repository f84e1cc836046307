import { codeOf, messageOf, RouterError } from './error.js';

/** Runs a write, and turns its failure into an error that names the file and the cause. */
export function storing<Result>(file: string, write: () => Result): Result {
  try {
    return write();
  } catch (cause) {
    const reason = codeOf(cause) === 'ENOSPC' ? 'the disk is full' : messageOf(cause);
    throw new RouterError('storage', `Cannot write ${file}: ${reason}`, { cause });
  }
}
