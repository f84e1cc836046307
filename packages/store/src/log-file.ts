import fs from 'node:fs';
import path from 'node:path';
import type { Defaults } from '@cli-router/core/internal';
import type Transport from 'winston-transport';
import { appendLine } from './json-lines.js';
import { loadWinston } from './load-winston.js';

/** Where winston puts the formatted line. */
const MESSAGE = Symbol.for('message');

interface Entry {
  readonly [MESSAGE]: string;
  /** Takes a failure back to the caller. Thrown, it would destroy the stream on newer Nodes. */
  readonly failures: unknown[];
}

/**
 * Writes each line at once and holds no file open, so a killed router loses no line and
 * simultaneous runs can share the log. winston's own file transport does neither.
 */
export function createLogFile(settings: Defaults['log']): Transport {
  const { Transport } = loadWinston();
  const file = path.join(settings.dir, 'cli-router.log');
  return new Transport({
    log({ [MESSAGE]: line, failures }: Entry, next) {
      try {
        rotate(file, Buffer.byteLength(line), settings);
        appendLine(file, line);
      } catch (error) {
        failures.push(error);
      }
      next();
    },
  });
}

/** To `.1`, `.2` and so on, as the Python release named them. */
function rotate(file: string, incoming: number, { maxBytes, backupCount }: Defaults['log']): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (maxBytes === 0 || !stats?.isFile() || stats.size + incoming < maxBytes) return;
  let free = 1;
  while (free < backupCount && fs.existsSync(`${file}.${free}`)) free++;
  for (let n = Math.min(free, backupCount); n > 0; n--) {
    fs.renameSync(n === 1 ? file : `${file}.${n - 1}`, `${file}.${n}`);
  }
}
