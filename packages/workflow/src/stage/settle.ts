import { RouterError, type GraphNode } from '@cli-router/core';
import { timestamp, type AttemptRecord } from '@cli-router/store';
import { runChecks } from '../checks/run-checks.js';
import { failure, listFiles, type Failure } from '../run/failure.js';
import type { Run } from '../run/run.js';
import type { Site } from '../sites/site.js';

/**
 * Takes an answered attempt to its verdict: access, output file, checks and merge. Each step can
 * be repeated, so a resumed run comes back here and not to the agent.
 */
export async function settle(
  run: Run,
  node: GraphNode,
  site: Site,
  answered: AttemptRecord,
): Promise<AttemptRecord> {
  const { ledger } = run;
  const { outputFile, updatesPlan, checks } = node.stage;
  const began = Date.now();
  let attempt = ledger.amend(answered, { exit_code: 0, failure_kind: null, error: null });
  const amend = (changes: Partial<AttemptRecord>): void => {
    attempt = ledger.amend(attempt, changes);
  };

  const steps = async (): Promise<Partial<AttemptRecord>> => {
    const trespass = readOnlyFailure(run, node, attempt);
    if (trespass) return { ...trespass, unsettled: undefined };
    if (outputFile !== undefined || checks.length > 0 || run.sites.hasMergeStep(site))
      ledger.save();
    if (outputFile !== undefined && attempt.output_file !== outputFile) {
      const refused = await writeOutput(run, site, attempt, outputFile);
      if (refused) return refused;
      amend({ output_file: outputFile });
    }
    if (checks.length > 0) {
      const check = (): ReturnType<typeof runChecks> => runChecks(run, node, site, attempt);
      const isWatched = site.shared && run.host.config.defaults.trackChanges;
      const { records, failed } = await (isWatched && site.tree
        ? site.tree.excuse(check)
        : check());
      if (records.length < checks.length && !failed) return {};
      amend({ checks: records });
      if (failed) return failed;
    }
    const { diff, clashes } = await run.sites.land(node, site);
    if (diff !== undefined && diff !== attempt.artifacts.diff) {
      amend({ artifacts: attempt.artifacts.diff === undefined ? { diff } : { stage_diff: diff } });
    }
    if (clashes.length > 0) {
      const error = `its change clashes with the working tree in ${listFiles(clashes)}. Nothing was applied; the change is kept as ${diff ?? ''}. While it clashes, a resume runs the stage again; if you merge it by hand, set 'enabled: false' on the stage first`;
      return failure('merge_conflict', error);
    }
    if (updatesPlan && outputFile !== undefined) ledger.update({ plan_path: outputFile });
    return { unsettled: undefined };
  };

  const verdict = await steps();
  const duration_seconds =
    Math.round(attempt.duration_seconds * 1e6 + (Date.now() - began) * 1e3) / 1e6;
  amend({ ...verdict, finished_at: timestamp(), duration_seconds });
  ledger.save();
  run.reporter.attemptFinished(node, attempt);
  return attempt;
}

/** The edits of the attempts that this one stood in for count too, unless they were undone. */
function readOnlyFailure(
  { ledger }: Run,
  node: GraphNode,
  attempt: AttemptRecord,
): Failure | undefined {
  if (node.stage.access !== 'read-only') return undefined;
  const attempts = ledger.attempts(node).slice(0, attempt.attempt);
  const chain = attempts.slice(attempts.findLastIndex(({ source }) => source !== 'fallback'));
  const files = new Set(
    chain.flatMap(({ changes, restored }) => (restored ? [] : (changes?.files ?? []))),
  );
  if (files.size === 0) return undefined;
  return failure('check_failed', `the stage is read-only, but changed ${listFiles([...files])}`);
}

async function writeOutput(
  run: Run,
  site: Site,
  { artifacts: { extracted = '' } }: AttemptRecord,
  file: string,
): Promise<Failure | undefined> {
  try {
    await run.sites.writeOutput(site, file, run.folder.path(extracted));
    return undefined;
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    return failure('configuration_error', `${error.message}. The answer is kept as ${extracted}`);
  }
}
