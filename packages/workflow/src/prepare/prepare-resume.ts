import type { RunFolder } from '@cli-router/store/internal';
import type { ResumeOptions } from '../options/host.js';
import { withFacts, type LaterFact } from '../state/fold.js';
import { passedAttempt, type RunState } from '../state/run-state.js';
import { prepareRun, type PreparedRun } from './prepare-run.js';
import { resumeFacts } from './resume-facts.js';
import { readRequest } from './saved-request.js';

/** Resolves a saved run's request again, and says what the resume's own options add to its journal. */
export async function prepareResume(
  folder: RunFolder,
  saved: RunState,
  given: ResumeOptions,
): Promise<{ prepared: PreparedRun; facts: LaterFact[] }> {
  const { options, graph, secrets, warnings } = await readRequest(folder, saved, given);
  const facts = resumeFacts(saved, graph, given, secrets);
  const ahead = withFacts(saved, facts);
  const prepared = prepareRun(options, {
    planFile: saved.request.plan_file,
    warnings,
    isFinished: (node) => passedAttempt(ahead, node) !== undefined,
  });
  return { prepared, facts };
}
