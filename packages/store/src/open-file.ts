// A file that we hold open can still be read after somebody has deleted it.
import fs from 'node:fs';

const CHUNK_BYTES = 64 * 1024;

export function isDeleted({ nlink }: fs.Stats): boolean {
  return nlink === 0;
}

/** The bytes from `start` to the end, or the first `most` of them. */
export function readFrom(descriptor: number, start: number, most = Infinity): Buffer {
  const left = Math.max(fs.fstatSync(descriptor).size - start, 0);
  const buffer = Buffer.allocUnsafe(Math.min(left, most));
  return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, start));
}

/** Changes a stream of bytes, and may hold some back until its end. */
export interface ByteFilter {
  push(chunk: Buffer): Buffer;
  end(): Buffer;
}

export function copyOpenFile(descriptor: number, to: string, filter?: ByteFilter): void {
  fs.writeFileSync(to, '', { mode: 0o600 });
  for (let start = 0; ; start += CHUNK_BYTES) {
    const chunk = readFrom(descriptor, start, CHUNK_BYTES);
    if (chunk.length === 0) break;
    fs.appendFileSync(to, filter?.push(chunk) ?? chunk);
  }
  if (filter) fs.appendFileSync(to, filter.end());
}

/** The first `bytes` of a file as text, or with a negative count the last. */
export function readExcerpt(file: string, bytes: number): string {
  return withOpenFile(file, 'r', (descriptor) => {
    const start = bytes < 0 ? Math.max(fs.fstatSync(descriptor).size + bytes, 0) : 0;
    return readFrom(descriptor, start, Math.abs(bytes)).toString();
  });
}

export function withOpenFile<Result>(
  file: string,
  flags: fs.OpenMode,
  use: (descriptor: number) => Result,
): Result {
  const descriptor = fs.openSync(file, flags);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
