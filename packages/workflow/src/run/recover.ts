import { statSync } from 'node:fs';
import type { GraphNode } from '@cli-router/core';
import { lastSpawn, timestamp, type AttemptRecord, type SpawnLine } from '@cli-router/store';
import { recordChanges } from '../attempt/changes.js';
import { blankRecord } from '../attempt/record.js';
import { interruption } from './failure.js';
import { keyOf } from './ledger.js';
import type { Run } from './run.js';

/** Writes down what a killed router could not: its last attempts, and the work in its worktrees. */
export async function recover(run: Run): Promise<void> {
  for (const node of run.graph.nodes) {
    const site = await run.sites.reenter(node);
    const spawn = lastSpawn(run.folder, node.stage.id);
    if (spawn && keyOf(spawn.start) === node.key && spawn.start.round === run.ledger.round(node)) {
      const attempt = recorded(run, node, spawn) ?? run.ledger.add(cutShort(run, spawn));
      const isOpen = attempt.failure_kind === 'interrupted' || attempt.unsettled;
      if (site && isOpen && !attempt.changes && spawn.tree !== undefined) {
        await recordChanges(run, site, attempt, { tree: spawn.tree, accounted: 0 });
      }
    }
    await run.sites.leave(node);
  }
  await run.sites.removeLeftovers();
  run.ledger.save();
}

function recorded(run: Run, node: GraphNode, spawn: SpawnLine): AttemptRecord | undefined {
  return run.ledger.attempts(node).find(({ attempt }) => attempt === spawn.start.attempt);
}

function cutShort({ folder }: Run, { start, artifacts }: SpawnLine): AttemptRecord {
  const [stdout, stderr] = [artifacts.stdout, artifacts.stderr].map((name) =>
    name === undefined ? undefined : statSync(folder.path(name), { throwIfNoEntry: false }),
  );
  const began = Date.parse(start.started_at);
  const lastSign = Math.max(began, stdout?.mtimeMs ?? 0, stderr?.mtimeMs ?? 0);
  return {
    ...blankRecord(start),
    ...interruption('SIGKILL'),
    error: 'The router was killed during this attempt',
    finished_at: timestamp(lastSign),
    duration_seconds: Math.round(lastSign - began) / 1000,
    stdout_bytes: stdout?.size ?? 0,
    stderr_bytes: stderr?.size ?? 0,
    artifacts: { stdout: stdout && artifacts.stdout, stderr: stderr && artifacts.stderr },
  };
}
