import { readReport, type ChangedFile } from '@cli-router/report/internal';
import type { Session } from '../session.js';
import { diffLines } from '../text/diff.js';
import { GO_BACK, pager } from '../widgets/pager.js';

/** Shows a run's change in colour, with secrets redacted. `only` leaves out its other files. */
export async function showDiff(
  { ui, config, place }: Session,
  title: readonly string[],
  { runId, only }: { readonly runId: string; readonly only?: readonly ChangedFile[] },
): Promise<void> {
  const { tasks } = await readReport(config, place, { id: runId, details: true });
  const wanted = only && new Set(only.map(({ path }) => path));
  const files = tasks.flatMap((task) => task.files).filter(({ path }) => wanted?.has(path) ?? true);
  if (files.length === 0) {
    ui.notify('accent', 'No change was recorded.');
    return;
  }
  await ui.show(
    pager({
      title: [...title, 'Diff'],
      lines: (width) => diffLines(files, width),
      actions: { back: GO_BACK },
    }),
  );
}
