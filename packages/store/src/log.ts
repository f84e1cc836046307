import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Writable } from 'node:stream';
import { oneLine, type Defaults } from '@cli-router/core/internal';
import type Winston from 'winston';
import { appendLine } from './json-lines.js';
import { timestamp } from './records.js';

const require = createRequire(import.meta.url);

type Settings = Defaults['log'];
export type LogFields = Readonly<Record<string, string | number | boolean | null>>;

const LEVELS: Readonly<Record<Settings['level'], number>> = {
  CRITICAL: 0,
  ERROR: 1,
  WARNING: 2,
  INFO: 3,
  DEBUG: 4,
};

const loggers = new Map<string, Winston.Logger>();

/**
 * Adds a line to `cli-router.log` in the folder `settings.dir`, and returns once it is written.
 * A line that cannot be written is dropped, since the log must never fail a run.
 */
export function writeLog(
  settings: Settings,
  level: Settings['level'],
  event: string,
  fields: LogFields,
): void {
  const key = JSON.stringify(settings);
  const logger = loggers.get(key) ?? createLogger(settings);
  loggers.set(key, logger);
  logger.log({ level, message: event, fields });
}

function createLogger(settings: Settings): Winston.Logger {
  // Only a program that logs pays for winston. With `import()`, the first line would have to wait.
  const { createLogger, format, transports } = require('winston') as typeof Winston;
  return createLogger({
    levels: LEVELS,
    level: settings.level,
    format: format.combine(
      format.timestamp({ format: () => timestamp() }),
      format.label({ label: 'cli_router' }),
      format.printf((line) =>
        [
          line.timestamp,
          line.level,
          line.label,
          line.message,
          ...pairs(line.fields as LogFields),
        ].join(' '),
      ),
    ),
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- winston declares its transports as interfaces
    transports: new transports.Stream({ stream: logFile(settings), eol: '' }),
  });
}

/**
 * Writes each line at once and holds no file open, so a killed router loses no line and
 * simultaneous runs can share the log. winston's own file transport does neither.
 */
function logFile(settings: Settings): Writable {
  const file = path.join(settings.dir, 'cli-router.log');
  return new Writable({
    write(line: Buffer, _encoding, done) {
      try {
        rotate(file, line.length, settings);
        appendLine(file, line.toString());
      } catch {
        // The next line is tried all the same.
      }
      done();
    },
  });
}

/** To `.1`, `.2` and so on, as the Python release named them. */
function rotate(file: string, incoming: number, { maxBytes, backupCount }: Settings): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (maxBytes === 0 || !stats?.isFile() || stats.size + incoming < maxBytes) return;
  let free = 1;
  while (free < backupCount && fs.existsSync(`${file}.${free}`)) free++;
  for (let n = Math.min(free, backupCount); n > 0; n--) {
    fs.renameSync(n === 1 ? file : `${file}.${n - 1}`, `${file}.${n}`);
  }
}

function pairs(fields: LogFields): string[] {
  return Object.entries(fields).map(([key, value]) => `${key}=${spell(key, value)}`);
}

/** As the Python release spelt them, for the scripts that read its logs. */
function spell(key: string, value: LogFields[string]): string {
  if (value === null) return 'none';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return key.endsWith('_seconds') ? value.toFixed(6) : String(value);
  const text = oneLine(value, 500);
  return key === 'prompt' || /[\s"]|^$/.test(text) ? JSON.stringify(text) : text;
}
