import { counted } from '@cli-router/core/internal';
import { undoRun, type Undone, type UndoOptions } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { UNDO_OPTIONS } from '../declarations/options.js';
import { agrees, canAsk, declined } from '../output/confirm.js';
import { clashed, fileLines } from '../output/files.js';
import { printLines } from '../output/print.js';
import { withSignals } from '../run/signals.js';

export async function undo(context: Context<typeof UNDO_OPTIONS>): Promise<Outcome> {
  const { yes, redo } = context.options;
  const given = { ...context.place, config: await context.config(), id: context.operands[0], redo };
  const attempt = (options: Partial<UndoOptions>): Promise<Undone> =>
    withSignals((signal) => undoRun({ ...given, ...options, signal }));
  if (yes || redo) return outcomeOf(await attempt({}), redo);

  const preview = await attempt({ dryRun: true });
  if (preview.files.length === 0) return outcomeOf(preview);
  const lines = [
    `Undoing run ${preview.run_id} takes back what changed while it ran, your own edits too, in:`,
    ...fileLines(preview.files),
  ];
  if (!canAsk()) {
    const error = 'To undo it unasked, add --yes.';
    const print = (): void => printLines([...lines, error], 'stderr');
    return { receipt: { ...preview, exit_code: 2, error }, print };
  }
  if (!(await agrees(`Undo ${counted(preview.files.length, 'file')}?`, lines)))
    return declined('Nothing was undone.', { ...preview });
  // The run is named by its id, as another may have become the newest during the question.
  return outcomeOf(await attempt({ id: preview.run_id }));
}

function outcomeOf(result: Undone, redo = false): Outcome {
  const { run_id: id, files, clashes } = result;
  if (clashes.length > 0) {
    return clashed({ ...result }, [
      `${redo ? 'Redoing' : 'Undoing'} run ${id} clashes with later edits, in:`,
      ...fileLines(clashes),
      `Nothing has changed. To see what the run did: cli-router runs diff ${id}`,
    ]);
  }
  const lines =
    files.length === 0
      ? [`There is nothing of run ${id} to ${redo ? 'redo' : 'undo'}.`]
      : [
          `${redo ? 'Redid' : 'Undid'} run ${id} in ${counted(files.length, 'file')}:`,
          ...fileLines(files),
          ...(redo ? [] : [`To have it all back: cli-router undo ${id} --redo`]),
        ];
  return { receipt: { ...result }, lines };
}
