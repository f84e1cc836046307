import fs from 'node:fs';
import {
  messageOf,
  resolvePath,
  type Check,
  type Place,
  type Stage,
} from '@cli-router/core/internal';

export type CommandCheck = Extract<Check, { type: 'command' }>;

/** Each command once, in the order in which the stages name them. */
export function commandChecks(stages: readonly Stage[]): CommandCheck[] {
  const all = stages.flatMap(({ checks }) => checks.filter((check) => check.type === 'command'));
  return [...new Map(all.map((check) => [check.command, check])).values()];
}

export function describeCheck(check: Check): string {
  switch (check.type) {
    case 'command':
      return check.command;
    case 'path_exists':
      return `${check.path} exists`;
    case 'glob_exists':
      return `something matches ${check.pattern}`;
    case 'file_contains':
      return `${check.path} contains ${JSON.stringify(check.text)}`;
    case 'verdict':
      return `a verdict of ${check.pass.join(' or ')}`;
    case 'changed':
      return 'the stage changed a file';
  }
}

/** Runs a check that looks at files. Returns what is wrong, or `undefined` if it passes. */
export async function inspect(
  check: Exclude<Check, { type: 'command' | 'changed' | 'verdict' }>,
  place: Place,
): Promise<string | undefined> {
  switch (check.type) {
    case 'path_exists':
      return fs.existsSync(resolvePath(check.path, place)) ? undefined : 'nothing is there';
    case 'glob_exists': {
      const { glob } = await import('tinyglobby');
      const options = { cwd: place.cwd, onlyFiles: false, expandDirectories: false };
      return (await glob(check.pattern, options)).length > 0 ? undefined : 'nothing matches';
    }
    case 'file_contains':
      try {
        const text = fs.readFileSync(resolvePath(check.path, place), 'utf8');
        return text.replaceAll('\r\n', '\n').includes(check.text)
          ? undefined
          : 'the text is not in the file';
      } catch (error) {
        return `the file cannot be read: ${messageOf(error)}`;
      }
  }
}
