import type { ChangedFile } from '@cli-router/report/internal';
import type { Session } from '../session.js';
import { diffLines } from '../text/diff.js';
import { GO_BACK, pager } from '../widgets/pager.js';

/** Shows a change in colour. */
export async function showDiff(
  { ui }: Session,
  title: readonly string[],
  files: readonly ChangedFile[],
): Promise<void> {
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
