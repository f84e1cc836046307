import type { Ui } from '../ui/ui.js';
import { list } from './list.js';
import type { MenuOptions } from './menu.js';

/** Asks for one row of a list. Returns its id, or `undefined` on Esc. */
export async function pick(ui: Ui, options: MenuOptions): Promise<string | undefined> {
  const choice = await ui.show(
    list({
      ...options,
      actions: { choose: { keys: ['enter'], hint: 'choose', help: 'Choose' } },
      escape: { hint: 'cancel', help: 'Cancel, and change nothing' },
    }),
  );
  return choice?.id;
}
