// A file's name is bytes, and need not be UTF-8. In one that is not, each high byte is kept as a
// lone surrogate, so that the name finds its file again.
import { isUtf8 } from 'node:buffer';
import path from 'node:path';

export const OBJECT_ID = /^[\da-f]{40,64}$/;

const ESCAPE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

export function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : ESCAPE + byte)));
}

/** The fields of what git printed with `-z`. */
export function decodeFields(output: Buffer): string[] {
  if (isUtf8(output)) return output.toString().split('\0');
  const fields = output.toString('latin1').split('\0');
  return fields.map((field) => decodeName(Buffer.from(field, 'latin1')));
}

export function encodeNames(text: string): Buffer {
  return Buffer.concat(
    text
      .split(ESCAPED_BYTE)
      .map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE) : Buffer.from(part))),
  );
}

/** A path as `node:fs` takes it. */
export function diskPath(...parts: string[]): Buffer {
  return encodeNames(path.join(...parts));
}

/** Input for a command that was given `-z --stdin`. */
export function terminated(fields: readonly string[]): string {
  return fields.map((field) => `${field}\0`).join('');
}
