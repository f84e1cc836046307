import fs from 'node:fs';
import path from 'node:path';
import { isMapping, oneLine } from '@cli-router/core/internal';
import type { Probe } from '@cli-router/providers/internal';

export const VERSION: Probe<string | undefined> = {
  args: ['--version'],
  read: ({ exitCode, stdout }) =>
    exitCode === 0 ? oneLine(stdout.split('\n')[0] ?? '', 80) : undefined,
};

/** The version of the npm package `name`, if `program` is a file of that package. */
export function packageVersion(program: string, name: string): string | undefined {
  try {
    const file = fs.realpathSync(program);
    const folder = path.join(path.sep, 'node_modules', name, path.sep);
    const start = file.lastIndexOf(folder);
    if (start === -1) return undefined;
    const manifest = path.join(file.slice(0, start), folder, 'package.json');
    const fields: unknown = JSON.parse(fs.readFileSync(manifest, 'utf8'));
    return isMapping(fields) && typeof fields.version === 'string'
      ? oneLine(fields.version, 80)
      : undefined;
  } catch {
    // The program itself can still be asked.
    return undefined;
  }
}
