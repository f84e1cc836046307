import fs from 'node:fs';
import { messageOf, oneLine, resolvePath, type Check, type Place } from '@cli-router/core/internal';
import { readExcerpt } from '@cli-router/store/internal';
import { lastVerdict, normaliseVerdict } from './verdict.js';

const VERDICT_BYTES = 1024 * 1024;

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

/** Runs a check that needs no process. Returns what is wrong, or `undefined` if it passes. */
export async function inspect(
  check: Exclude<Check, { type: 'command' | 'changed' }>,
  place: Place,
  answerFile: string,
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
    case 'verdict': {
      const verdict = lastVerdict(readExcerpt(answerFile, -VERDICT_BYTES), check.pass);
      if (verdict === undefined) return 'the answer has no verdict line';
      return check.pass.map(normaliseVerdict).includes(verdict)
        ? undefined
        : `it is ${oneLine(verdict, 80)}`;
    }
  }
}
