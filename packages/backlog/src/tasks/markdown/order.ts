// Which of a list's boxes may run at the same time, by the rules of the tool that wrote it.
import { isMapping } from '@cli-router/core/internal';
import type { Draft } from '../draft.js';
import { statesDependencies } from './hints.js';
import type { Outline } from './outline.js';

/** The first and the last of Kiro's waves that hold a part of a task. */
interface Spread {
  readonly draft: Draft;
  readonly first: number;
  readonly last: number;
  readonly isListed: boolean;
}

const PHASE = /^\P{L}*(?:phase|stage|step|wave|milestone)\s+\w{1,3}\b/iu;
const WAVES = /^[ \t]*```json[^\n]*\n(\s*\{\s*"waves"[^`]*)```/m;

export function isSpecKitId(id = ''): boolean {
  return /^T-?\d{3}/.test(id);
}

/**
 * The drafts in the order in which to run them, each with its wave.
 * @param marks The labels of each draft, such as `[P]`.
 */
export function inWaves(
  drafts: readonly Draft[],
  marks: readonly string[],
  outline: Outline,
): Draft[] {
  const waves = kiroWaves(outline);
  if (waves.size > 0) return byKiro(drafts, waves);
  const mostAre = (test: (draft: Draft) => boolean): boolean =>
    drafts.filter(test).length > drafts.length / 2;
  // `split` numbers its tasks as spec-kit does, but states every dependency itself.
  const hasOwnOrder = outline.items.some(statesDependencies);
  if (mostAre(({ ownId }) => isSpecKitId(ownId)) && (marks.some(Boolean) || !hasOwnOrder))
    return bySpecKit(drafts, marks);
  if (mostAre(({ ownId = '' }) => /^\d/.test(ownId)) && !hasOwnOrder)
    return drafts.map((draft, wave) => ({ wave, ...draft }));
  return byPhase(drafts);
}

/** Only the tasks of one phase run together. */
export function byPhase(drafts: readonly Draft[]): Draft[] {
  const phases = drafts.map(({ sections }) =>
    sections.findLast(({ heading }) => PHASE.test(heading)),
  );
  return phases.some(Boolean)
    ? numbered(drafts, (at) => phases[at] === phases[at - 1])
    : [...drafts];
}

/** Neighbours with `[P]` under one heading run together. Any other task runs alone, and its failure halts the list. */
function bySpecKit(drafts: readonly Draft[], marks: readonly string[]): Draft[] {
  const isParallel = (at: number): boolean => marks[at]?.includes('[P]') ?? false;
  const section = (at: number): unknown => drafts[at]?.sections.at(-1);
  return numbered(
    drafts.map((draft, at) => (isParallel(at) ? draft : { haltsList: true, ...draft })),
    (at) => isParallel(at) && isParallel(at - 1) && section(at) === section(at - 1),
  );
}

/**
 * Kiro's waves hold sub-tasks, and a task here is their parent. It goes ahead of an earlier one only
 * if all its waves do, and runs beside another only if both lie wholly in the same wave.
 */
function byKiro(drafts: readonly Draft[], waves: ReadonlyMap<string, number>): Draft[] {
  let latest = 0;
  const left = drafts.map((draft): Spread => {
    const own = [draft.ownId ?? '', ...(draft.partIds ?? [])].flatMap((id) => waves.get(id) ?? []);
    latest = Math.max(latest, ...own);
    // A checkpoint is in no wave, and follows all that is above it.
    const spread = own.length > 0 ? own : [latest];
    return {
      draft,
      first: Math.min(...spread),
      last: Math.max(...spread),
      isListed: own.length > 0,
    };
  });
  const sorted: Spread[] = [];
  while (left.length > 0) {
    const soonestEnd = left.reduce((least, { last }) => Math.min(least, last), Infinity);
    sorted.push(
      ...left.splice(
        left.findIndex(({ first }) => first <= soonestEnd),
        1,
      ),
    );
  }
  const soleWave = (spread: Spread | undefined): number =>
    spread?.isListed && spread.first === spread.last ? spread.first : NaN;
  return numbered(
    sorted.map(({ draft }) => draft),
    (at) => soleWave(sorted[at]) === soleWave(sorted[at - 1]),
  );
}

/** The wave of each id in the JSON of a "Task Dependency Graph". */
function kiroWaves({ lines }: Outline): Map<string, number> {
  const listsIn = (value: unknown, key: string): unknown[] => {
    const list = isMapping(value) ? value[key] : value;
    return Array.isArray(list) ? list : [];
  };
  try {
    const waves = listsIn(JSON.parse(WAVES.exec(lines.all.join('\n'))?.[1] ?? '{}'), 'waves');
    return new Map(
      waves.flatMap((wave, at) => listsIn(wave, 'tasks').map((id) => [String(id), at] as const)),
    );
  } catch {
    // The tasks then run one by one, in the order of their numbers.
    return new Map();
  }
}

function numbered(drafts: readonly Draft[], joinsLast: (at: number) => boolean): Draft[] {
  let wave = 0;
  return drafts.map((draft, at) => ({ wave: at === 0 || joinsLast(at) ? wave : ++wave, ...draft }));
}
