import { select } from '@inquirer/prompts';
import { Done, type KeyHelp, type Screen } from '../ui/screen.js';
import { menuScreen } from './menu-screen.js';
import { Menu, type MenuOptions, type MenuPrompt } from './menu.js';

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

const SELECT: MenuPrompt<string> = {
  indent: '❯ '.length,
  start: (config, context) =>
    select({ ...config, theme: { ...config.theme, icon: { cursor: '❯' } } }, context),
};

/** Inquirer's `select`, where each action's key chooses the row. It ends with `undefined` on Esc. */
export function list<Action extends string>(
  options: ListOptions<Action>,
): Screen<undefined, Choice<Action> | undefined> {
  const menu = new Menu(options, SELECT);
  return menuScreen(
    menu,
    options,
    (Object.entries(options.actions) as [Action, KeyHelp][]).map(([action, help]) => ({
      ...help,
      isOfUse: () => options.suits?.(action, menu.rows[menu.index]?.id) ?? true,
      act: async (_, area) => new Done({ action, id: await menu.prompt(area)?.submit() }),
    })),
  );
}
