import fs from 'node:fs';
import path from 'node:path';
import { RouterError, type Place } from '@cli-router/core/internal';
import { readTaskFile } from './file.js';

export interface FoundTaskFile {
  readonly file: string;
  /** How many of its tasks are open. */
  readonly open: number;
}

const ANY = /^[^.]/;
const TASKS = /^tasks\.md$/i;
const PRD = /^prd.*\.json$/i;
const LIST = /^(todos?|tasks|backlog|roadmap)\.md$/i;

/** Where each tool keeps its file, by the parts of the path. Finished ones lie deeper. */
const PLACES: readonly (readonly (string | RegExp)[])[] = [
  [LIST],
  [/^todo\.(txt|org)$/i],
  ['.beads', /^issues\.jsonl$/],
  ['backlog', /^tasks$/],
  ['docs', LIST],
  [PRD],
  ['scripts', 'ralph', PRD],
  ['tasks', /^(prd.*|tasks)\.json$/i],
  ['.taskmaster', 'tasks', /^tasks\.json$/],
  ['specs', ANY, TASKS],
  ['.kiro', 'specs', ANY, TASKS],
  ['openspec', 'changes', ANY, TASKS],
  ['docs', 'plans', /\.md$/i],
];

/** The files in the usual places that have an open task. One that cannot be read is passed over. */
export async function findTaskFiles({ cwd }: Pick<Place, 'cwd'>): Promise<FoundTaskFile[]> {
  const found: FoundTaskFile[] = [];
  for (const file of PLACES.flatMap((parts) => filesAt(path.resolve(cwd), parts))) {
    const list = await readTaskFile(file).catch((error: unknown) => {
      if (!(error instanceof RouterError)) throw error;
    });
    const open = list?.tasks.filter(({ status }) => status === 'open').length ?? 0;
    if (open > 0) found.push({ file, open });
  }
  return found;
}

function filesAt(at: string, [part, ...rest]: readonly (string | RegExp)[]): string[] {
  if (typeof part === 'string') return filesAt(path.join(at, part), rest);
  if (part === undefined) return [at];
  try {
    const names = fs.readdirSync(at).filter((name) => part.test(name));
    return names.sort().flatMap((name) => filesAt(path.join(at, name), rest));
  } catch {
    return [];
  }
}
