import type { Ui } from '../ui/ui.js';
import { list, type ListOptions } from './list.js';

/** Asks for one row of a list. Returns its id, or `undefined` on Esc. */
export async function pick(
  ui: Ui,
  options: Omit<ListOptions<never>, 'actions'>,
): Promise<string | undefined> {
  const choice = await ui.show(
    list({
      ...options,
      actions: { choose: { keys: ['enter'], hint: 'choose', help: 'Choose' } },
      escape: { hint: 'cancel', help: 'Cancel, and change nothing' },
    }),
  );
  return choice?.id;
}
