import { Done, type KeyHelp, type Screen } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';
import { menu, type MenuOptions } from './menu.js';

export type { Row } from './menu.js';

export interface ListOptions<Action extends string> extends MenuOptions {
  readonly actions: Readonly<Partial<Record<Action, KeyHelp>>>;
  /** Whether to hint at an action, while the cursor is on the row `id`. */
  readonly suits?: (action: NoInfer<Action>, id: string | undefined) => boolean;
}

export interface Choice<Action extends string> {
  readonly action: Action;
  /** `undefined` when the list is empty. */
  readonly id: string | undefined;
}

/** A menu in which each action's key chooses the row. It ends with `undefined` on Esc. */
export function list<Action extends string>(
  options: ListOptions<Action>,
): Screen<undefined, Choice<Action> | undefined> {
  return menu(
    options,
    (Object.entries(options.actions) as [Action, KeyHelp][]).map(([action, help]) => ({
      ...help,
      suits: (id) => options.suits?.(action, id) ?? true,
      choose: (id) => new Done({ action, id }),
    })),
  );
}

/** Asks for one row of a list. Returns its id, or `undefined` on Esc. */
export function pick(ui: Ui, options: MenuOptions): Promise<string | undefined> {
  return ui.show(
    menu({ ...options, escape: { hint: 'cancel', help: 'Cancel, and change nothing' } }, [
      { keys: ['enter'], hint: 'choose', help: 'Choose', choose: (id) => new Done(id) },
    ]),
  );
}
