import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { withOpenFile } from './open-file.js';

const { O_NONBLOCK, O_WRONLY, S_IFMT, S_IFREG } = fs.constants;

type Content = string | Uint8Array | { readonly copyOf: string };

export interface ReplaceOptions {
  /** Names the temporary file. With a tag that outlives the process, a retry reuses what a crash left. */
  readonly tag?: string;
  /** Waits for the disk, so that the content survives a power cut. On by default. */
  readonly flush?: boolean;
}

/**
 * Replaces a file whole or not at all, with text or with a copy of another file. It makes the
 * parent folders, keeps the file's mode, and writes through a link, even one to nothing yet.
 */
export function replaceFile(
  file: string,
  content: Content,
  { tag = String(process.pid), flush = true }: ReplaceOptions = {},
): void {
  storing(file, () => {
    const { target, mode } = followLinks(file);
    if (mode !== undefined && (mode & S_IFMT) !== S_IFREG) {
      writeThrough(file, content);
      return;
    }
    if (mode === undefined) fs.mkdirSync(path.dirname(target), { recursive: true });
    const temporary = path.join(path.dirname(target), `.${path.basename(target)}.${tag}.tmp`);
    const descriptor = fs.openSync(temporary, 'w', mode);
    try {
      const wanted = mode ?? fs.fstatSync(descriptor).mode;
      if (isCopy(content)) fs.copyFileSync(content.copyOf, temporary);
      else fs.writeFileSync(descriptor, content);
      fs.fchmodSync(descriptor, wanted);
      if (flush) fs.fsyncSync(descriptor);
      fs.renameSync(temporary, target);
    } catch (error) {
      fs.rmSync(temporary, { force: true });
      throw error;
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

/** A device such as /dev/null must stay what it is, and a pipe with no reader must not block us. */
function writeThrough(file: string, content: Content): void {
  withOpenFile(file, O_WRONLY | O_NONBLOCK, (descriptor) =>
    fs.writeFileSync(descriptor, isCopy(content) ? fs.readFileSync(content.copyOf) : content),
  );
}

function isCopy(content: Content): content is { readonly copyOf: string } {
  return typeof content === 'object' && 'copyOf' in content;
}

function followLinks(file: string): { target: string; mode: number | undefined } {
  // This throws on a loop of links, so the recursion below ends.
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
    return { target: file, mode };
  return followLinks(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}
