import fs from 'node:fs';

/** The first `bytes` of a file as text, or with a negative count the last. */
export function readExcerpt(file: string, bytes: number): string {
  const descriptor = fs.openSync(file, 'r');
  try {
    const { size } = fs.fstatSync(descriptor);
    const buffer = Buffer.allocUnsafe(Math.min(size, Math.abs(bytes)));
    const start = bytes < 0 ? size - buffer.length : 0;
    return buffer.toString('utf8', 0, fs.readSync(descriptor, buffer, 0, buffer.length, start));
  } finally {
    fs.closeSync(descriptor);
  }
}
