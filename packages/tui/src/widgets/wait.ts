import { fit, paint } from '../text/layout.js';
import { Done } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';

export const TICK_MS = 125;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

export function spinner(now: number): string {
  return SPINNER.charAt(Math.floor(now / TICK_MS) % SPINNER.length);
}

/** Shows that work is under way until it is over, Ctrl+C or not. */
export async function waitOn<Result>(
  ui: Ui,
  { title, text }: { readonly title: readonly string[]; readonly text: string },
  work: Promise<Result>,
): Promise<Result> {
  const isOver = ui.endOf(work);
  await ui.show<undefined, undefined>({
    title,
    initial: undefined,
    modal: true,
    tickMs: TICK_MS,
    until: () => (isOver() ? new Done(undefined) : undefined),
    view: (_, { width }) => ({
      lines: [`${paint('accent', spinner(Date.now()))} ${fit(text, width - 2)}`],
    }),
    bindings: [],
  });
  return work;
}
