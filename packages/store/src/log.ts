import fs from 'node:fs';
import path from 'node:path';
import { oneLine, type Defaults } from '@cli-router/core';
import { appendLine } from './json-lines.js';
import { timestamp } from './records.js';

type Settings = Defaults['log'];
export type LogFields = Readonly<Record<string, string | number | boolean | null>>;

const LEVELS: readonly Settings['level'][] = ['DEBUG', 'INFO', 'WARNING', 'ERROR', 'CRITICAL'];

/**
 * Adds a line to `cli-router.log` in the folder `settings.dir`. The write is immediate and the file
 * is not held open, so a killed router loses no line and simultaneous runs can share the log.
 */
export function writeLog(
  settings: Settings,
  level: Settings['level'],
  event: string,
  fields: LogFields,
): void {
  if (LEVELS.indexOf(level) < LEVELS.indexOf(settings.level)) return;
  const pairs = Object.entries(fields).map(([key, value]) => `${key}=${format(key, value)}`);
  const line = [timestamp(), level, 'cli_router', event, ...pairs].join(' ');
  const file = path.join(settings.dir, 'cli-router.log');
  rotate(file, Buffer.byteLength(line), settings);
  appendLine(file, line);
}

/** Spelt as the Python release spelt them, for the scripts that read its logs. */
function format(key: string, value: LogFields[string]): string {
  if (value === null) return 'none';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return key.endsWith('_seconds') ? value.toFixed(6) : String(value);
  const text = oneLine(value, 500);
  return key === 'prompt' || /[\s"]|^$/.test(text) ? JSON.stringify(text) : text;
}

function rotate(file: string, incoming: number, { maxBytes, backupCount }: Settings): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (maxBytes === 0 || !stats?.isFile() || stats.size + incoming < maxBytes) return;
  let free = 1;
  while (free < backupCount && fs.existsSync(`${file}.${free}`)) free++;
  for (let n = Math.min(free, backupCount); n > 0; n--) {
    fs.renameSync(n === 1 ? file : `${file}.${n - 1}`, `${file}.${n}`);
  }
}
