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

/** Changes a stream of bytes, and may hold a copy of some back until its end. */
export interface ByteFilter {
  push(chunk: Buffer): Buffer;
  end(): Buffer;
}

export function copyOpenFile(descriptor: number, to: string, filter?: ByteFilter): void {
  // A new buffer for each chunk would pile up faster than Node collects them.
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const target = fs.openSync(to, 'w', 0o600);
  try {
    for (let position = 0, length; (length = fs.readSync(descriptor, buffer, { position })) > 0;) {
      const chunk = buffer.subarray(0, length);
      fs.writeFileSync(target, filter?.push(chunk) ?? chunk);
      position += length;
    }
    if (filter) fs.writeFileSync(target, filter.end());
  } finally {
    fs.closeSync(target);
  }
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
