import type { ClashWords } from '@cli-router/report/internal';
import type { Session } from '../session.js';
import { fit, wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import { GO_BACK, pager } from '../widgets/pager.js';

export async function showClash(
  { ui }: Session,
  title: readonly string[],
  { cause, files, advice }: ClashWords,
): Promise<void> {
  await ui.show(
    pager({
      title,
      lines: (width) => [
        ...wrapProse(`Nothing has changed. ${cause}`, width).map((line) => paint('bad', line)),
        ...files.map((file) => `  ${fit(file, width - 2)}`),
        '',
        ...wrapProse(advice, width),
      ],
      actions: { back: { ...GO_BACK, keys: ['escape', 'enter'] } },
    }),
  );
}
