import { isMapping } from '@cli-router/core/internal';
import type { SavedAttempt } from '../attempt-record.js';
import type { SavedManifest } from '../records.js';

const TEXTS = [
  'workflow',
  'command',
  'user_prompt',
  'prompt',
  'error',
  'question',
  'plan_path',
  'diff',
  'branch',
  'parent_run_id',
  'started_at',
  'finished_at',
  'undone_at',
];
const NUMBERS = ['exit_code', 'duration_seconds'];

/** A `run.yaml` of any release in today's shape, as far as that release recorded the facts. */
export function upgradeManifest(written: Readonly<Record<string, unknown>>): SavedManifest {
  const saved: SavedManifest = withTypes(written, TEXTS);
  const stages = Array.isArray(saved.stages)
    ? saved.stages.map(upgradeAttempt)
    : (saved.stages ?? toolTestOf(saved));
  const status = typeof saved.status === 'string' ? saved.status : statusOf(saved);
  const upgraded = { ...saved, ...(stages && { stages }), status };
  if (status !== 'succeeded' || saved.outcome !== undefined) return upgraded;
  // These releases did not note which tree their checks saw.
  const isAnswer =
    Array.isArray(stages) &&
    stages.every((attempt: SavedAttempt | null) => attempt?.access === 'read-only');
  return { ...upgraded, status, outcome: isAnswer ? 'answered' : 'unverified' };
}

function upgradeAttempt(attempt: unknown): SavedAttempt {
  return (
    isMapping(attempt) ? withTypes({ stage_id: '', ...attempt }, ['stage_id']) : attempt
  ) as SavedAttempt;
}

/** The Python release recorded only the exit code. */
function statusOf({ exit_code }: SavedManifest): SavedManifest['status'] {
  if (typeof exit_code !== 'number') return undefined;
  return exit_code === 0 ? 'succeeded' : 'failed';
}

/** The Python release saved a tool test's one attempt at the top of its manifest. */
function toolTestOf(saved: SavedManifest): SavedAttempt[] | undefined {
  const { tool, failure_kind, duration_seconds } = saved;
  if (tool === undefined) return undefined;
  const exit_code = saved.exit_code ?? undefined;
  return [upgradeAttempt({ stage_id: tool, tool, exit_code, failure_kind, duration_seconds })];
}

/** YAML 1.1 left some text unquoted that 1.2 reads as a number, such as `1e3`. A value of any other type is left out. */
function withTypes(fields: Readonly<Record<string, unknown>>, texts: readonly string[]): object {
  const typed = Object.entries(fields).flatMap(([name, value]): [string, unknown][] => {
    if (name === 'exit_code' && value === null) return [[name, value]];
    if (NUMBERS.includes(name)) return typeof value === 'number' ? [[name, value]] : [];
    if (value === null || !texts.includes(name)) return [[name, value]];
    const isScalar =
      typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
    return isScalar ? [[name, String(value)]] : [];
  });
  return Object.fromEntries(typed);
}
