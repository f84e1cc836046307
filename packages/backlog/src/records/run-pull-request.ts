// A run's journal has ended by the time that it gets a pull request, which is therefore noted beside it.
import fs from 'node:fs';
import path from 'node:path';
import { replaceFile } from '@cli-router/store/internal';

const FILE = 'pull-request.txt';

export function notePullRequest(runDir: string, url: string): void {
  replaceFile(path.join(runDir, FILE), `${url}\n`);
}

/** The address of the pull request that was opened for a run, if one was. */
export function pullRequestOfRun(runDir: string): string | undefined {
  const file = path.join(runDir, FILE);
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim() : undefined;
}
