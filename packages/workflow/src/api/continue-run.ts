import fs from 'node:fs';
import { RouterError } from '@cli-router/core/internal';
import { isLocked, readExcerpt, type RunFolder } from '@cli-router/store/internal';
import { findRunFolder } from '../history/runs.js';
import type { ContinueOptions } from '../options/host.js';
import { protectedGlobs } from '../prepare/guards.js';
import { prepareRun } from '../prepare/prepare-run.js';
import type { PreparedRun } from '../prepare/prepared-run.js';
import { readSavedState, refusal } from '../prepare/resumable.js';
import { readRequest } from '../prepare/saved-request.js';
import type { Receipt } from '../records/receipt.js';
import {
  attemptsOf,
  isAttemptOf,
  passedAttempt,
  progressOf,
  type RunState,
} from '../state/run-state.js';
import { createHandle, type RunHandle } from './handle.js';
import { startPrepared } from './start-run.js';

const ANSWER_BYTES = 32_000;

/**
 * Like `continueRun`, and resolves as soon as the new run has its id.
 * @throws {RouterError} if the earlier run has not finished, or had no stage that edits.
 */
export async function startContinue(options: ContinueOptions): Promise<RunHandle> {
  const folder = findRunFolder(options, 'continue');
  if (isLocked(folder.dir)) throw new RouterError('busy', `Run ${folder.id} is still running.`);
  const { state } = readSavedState(folder, options, 'continued');
  const prepared = await prepareFollowUp(folder, state, options);
  return createHandle(options, (controls) =>
    startPrepared({ ...prepared, host: { ...prepared.host, ...controls } }),
  );
}

/** Follows up on a finished run with a new one: its last edit stage, and the stages after that. */
export async function continueRun(options: ContinueOptions): Promise<Receipt> {
  return (await startContinue(options)).result;
}

/** A new run of a finished one's last edit stage, and of all that depends on it, in the same place. */
async function prepareFollowUp(
  folder: RunFolder,
  parent: RunState,
  given: ContinueOptions,
): Promise<PreparedRun> {
  const refuse = (why: string): never => {
    throw refusal(folder.id, 'continued', why);
  };
  if (typeof given.prompt !== 'string' || given.prompt.trim() === '')
    refuse('the follow-up is empty');
  if (parent.status !== 'succeeded' && parent.status !== 'failed')
    refuse('it has not finished. Resume it, with a note if you like');
  const { options, graph, secrets, warnings } = await readRequest(folder, parent, given);
  const first = graph.ordered.findLast(({ stage }) => stage.access === 'edit');
  if (!first) return refuse('it had no stage that edits');
  const attempt = parent.attempts.findLast(
    (each) => isAttemptOf(each, first) && each.artifacts.extracted !== undefined,
  );
  if (!attempt) return refuse(`its stage '${first.key}' never answered. Resume it`);
  const workers = passedAttempt(parent, first) ? [] : graph.workersOf(first);
  if (workers.some((node) => progressOf(parent, node).worktree))
    refuse(`the work of its stage '${first.key}' was never merged. Resume it`);
  // A new run would take an edit to a protected file for the file as it should be.
  const isUnchecked = !first.stage.race && attemptsOf(parent, first).at(-1) !== attempt;
  if (isUnchecked && protectedGlobs(first.stage, options.config).length > 0)
    refuse(`its stage '${first.key}' stopped before the protected files were checked. Resume it`);

  const stages = graph.ordered
    .filter((node) => graph.leadsTo(first, node))
    .map(({ stage }) => stage.id);
  const request = { ...options, command: 'run', prompt: given.prompt, stages } as const;
  const file = folder.path(attempt.artifacts.extracted ?? '');
  return {
    ...prepareRun(request, { planFile: parent.plan_path, warnings }),
    parent: {
      run_id: folder.id,
      branch: parent.branch,
      branch_base: parent.git?.branch_base,
      request: [parent.parent?.request, secrets.redact(options.prompt)]
        .filter(Boolean)
        .join('\n\n'),
      answer: fs.existsSync(file) ? readExcerpt(file, -ANSWER_BYTES) : '',
      attempt: { ...attempt, command: [] },
    },
  };
}
