import { oneLine, type Defaults } from '@cli-router/core/internal';
import type { Logger } from 'winston';
import { loadWinston } from './load-winston.js';
import { createLogFile } from './log-file.js';
import { timestamp } from './records.js';

type Settings = Defaults['log'];
export type LogFields = Readonly<Record<string, string | number | boolean | null>>;

const LEVELS: Readonly<Record<Settings['level'], number>> = {
  CRITICAL: 0,
  ERROR: 1,
  WARNING: 2,
  INFO: 3,
  DEBUG: 4,
};

const loggers = new Map<string, Logger>();

/**
 * Adds a line to `cli-router.log` in the folder `settings.dir`, and returns once it is written.
 * @throws if it cannot be. The next line is tried all the same.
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
  const failures: unknown[] = [];
  logger.log({ level, message: event, fields, failures });
  if (failures.length > 0) throw failures[0];
}

function createLogger(settings: Settings): Logger {
  const { winston } = loadWinston();
  return winston.createLogger({
    levels: LEVELS,
    level: settings.level,
    format: winston.format.printf(({ level, message, fields }) =>
      [timestamp(), level, 'cli_router', message, ...pairs(fields as LogFields)].join(' '),
    ),
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- winston's types see a copy of the class
    transports: createLogFile(settings),
  });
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
