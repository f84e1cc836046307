import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { findRun } from '@cli-router/backlog/internal';
import { RouterError } from '@cli-router/core/internal';
import { diffsOf, readRunAt } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import { printLines, streamOf } from '../output/print.js';

export async function diff(context: Context): Promise<Outcome> {
  const run = readRunAt(
    findRun({ ...context.place, config: await context.config() }, context.operands[0]).dir,
  );
  const files = diffsOf(run);
  const isLive = run.status === 'running';
  if (isLive) {
    const note = `note: run ${run.id} is still running; an attempt's change is shown once it has ended.`;
    printLines([note], 'stderr');
  }
  if (files.length === 0 && !isLive) {
    throw new RouterError(
      'usage',
      `Run ${run.id} has no diff. Changes are saved with 'track_changes: true', in a git repository.`,
    );
  }
  const print = async (): Promise<void> => {
    for (const file of files) await printPatch(file);
  };
  return { receipt: { run_id: run.id, run_dir: run.dir, diffs: files, live: isLive }, print };
}

/** Byte for byte into a pipe, so that `git apply` can take it; as plain text for a terminal. */
async function printPatch(file: string): Promise<void> {
  const input = createReadStream(file);
  const stdout = streamOf('stdout');
  if (!stdout.isTTY) return pipeline(input, stdout, { end: false }).catch(() => undefined);
  for await (const line of createInterface({ input, crlfDelay: Infinity })) printLines([line]);
}
