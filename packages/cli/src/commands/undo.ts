import { counted } from '@cli-router/core/internal';
import { undoRun } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import { clashed, fileLines } from '../output/files.js';
import { printLines } from '../output/print.js';
import { withSignals } from '../run/signals.js';

export async function undo(context: Context): Promise<Outcome> {
  const options = { ...context.place, config: await context.config(), id: context.operands[0] };
  const result = await withSignals((signal) => undoRun({ ...options, signal }));
  const { run_id: id, files, clashes } = result;
  if (clashes.length > 0) {
    return clashed({ ...result }, [
      `Undoing run ${id} clashes with later edits, in:`,
      ...fileLines(clashes),
      `Nothing has changed. To see what the run did: cli-router runs diff ${id}`,
    ]);
  }
  const lines =
    files.length === 0
      ? [`The checkout has nothing of run ${id} to undo.`]
      : [
          `Undid run ${id} in ${counted(files.length, 'file')}:`,
          ...fileLines(files),
          `Its change is kept: cli-router runs diff ${id}`,
        ];
  return { receipt: { ...result }, print: () => printLines(lines) };
}
