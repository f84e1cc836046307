import type {
  AttemptRecord,
  ChangeSummary,
  Findings,
  RunOutcome,
} from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { attemptCautions, changeCautions } from './cautions.js';
import { checkFinalTree, type FinalChecksContext } from './final-checks.js';
import { runChange, type RunChange } from './run-change.js';

export type AssessContext = FinalChecksContext & Uses<'routes'>;

export interface Assessment extends Pick<Findings, 'cautions' | 'changes'> {
  /** Only for a run whose every stage passed. */
  readonly outcome?: RunOutcome;
}

/** Looks at what a run has left, while its tree is still there. */
export async function assess(context: AssessContext, isComplete: boolean): Promise<Assessment> {
  const edits = context.journal.state.attempts.filter(({ access }) => access === 'edit');
  if (edits.length === 0)
    return { cautions: attemptCautions(context), ...(isComplete && { outcome: 'answered' }) };

  const change = await runChange(context, context.workspaces.main);
  const changes = change && agentsPart(context, change, edits);
  const cautions = [...(await changeCautions(context, change)), ...attemptCautions(context)];
  if (!isComplete) return { changes, cautions };
  if (changes?.files.length === 0) return { outcome: 'no_change', changes, cautions };
  const final = await checkFinalTree(context, change);
  const outcome = final.verified ? 'verified' : 'unverified';
  return { outcome, changes, cautions: [...final.cautions, ...cautions] };
}

/** What a check wrote, such as a coverage report, is not work that an agent did. */
function agentsPart(
  { workspaces }: AssessContext,
  change: RunChange,
  edits: readonly AttemptRecord[],
): ChangeSummary {
  const isKnown = edits.every(({ changes, skipped }) => changes ?? skipped);
  const touched = new Set(
    edits.flatMap(({ changes, output_file: file }) => [
      ...(changes?.files ?? []),
      file && workspaces.pathInTree(file),
    ]),
  );
  const files = change.files.filter(({ path }) => !isKnown || touched.has(path));
  return {
    files: files.map(({ path }) => path),
    insertions: files.reduce((sum, { insertions }) => sum + insertions, 0),
    deletions: files.reduce((sum, { deletions }) => sum + deletions, 0),
  };
}
