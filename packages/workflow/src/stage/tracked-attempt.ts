import type { GraphNode } from '@cli-router/core';
import type { AttemptRecord } from '@cli-router/store';
import { checkpoint, markTree, recordChanges, undoChanges } from '../attempt/changes.js';
import { runAttempt, type AttemptRequest } from '../attempt/run-attempt.js';
import type { Run } from '../run/run.js';
import type { Site } from '../sites/site.js';
import { learnLimit } from './limits.js';

/** Runs one route, enters it in the ledger with what it changed, and undoes that if asked to. */
export async function trackedAttempt(
  run: Run,
  node: GraphNode,
  site: Site,
  request: Omit<AttemptRequest, 'tree'>,
): Promise<AttemptRecord> {
  // Announced before the tree is marked: a caller may be logging its progress into that tree.
  run.reporter.emit({ event: 'stage_started', ...request.start, key: node.key });
  const before = await markTree(run, site);
  const restores = (node.stage.onFallback ?? run.host.config.defaults.onFallback) === 'restore';
  const wayBack = before && restores ? await checkpoint(site, before) : undefined;
  const ended = run.ledger.add(
    await runAttempt(run, node, site, { ...request, tree: before?.tree }),
  );
  learnLimit(run, request.leg, ended);
  if (!before) return ended;
  run.ledger.save();
  const attempt = await recordChanges(run, site, ended, before);
  const fallsBack = attempt.failure_kind !== null && request.rescues(attempt.failure_kind);
  return wayBack && fallsBack && !run.signal.aborted
    ? undoChanges(run, site, attempt, wayBack)
    : attempt;
}
