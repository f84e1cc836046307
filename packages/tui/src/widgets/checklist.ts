import { checkbox } from '@inquirer/prompts';
import { paint, type Tone } from '../text/style.js';
import { Done, stay } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';
import { menuScreen } from './menu-screen.js';
import { Menu, type MenuOptions, type Row } from './menu.js';

export interface ChecklistOptions extends Omit<MenuOptions, 'rows'> {
  /** Gets the ids that are ticked, in the order of ticking. */
  readonly rows: (ticked: readonly string[]) => readonly Row[];
  readonly ticked: readonly string[];
  /** What a row is, such as `provider`. */
  readonly noun: string;
  /** What Enter does, for the hint line and for the `?` page. */
  readonly verb: string;
  readonly purpose: string;
}

export function tickMark(isTicked: boolean): { readonly text: string; readonly tone: Tone } {
  return isTicked ? { text: '☑', tone: 'good' } : { text: '☐', tone: 'faint' };
}

function iconOf(isTicked: boolean): string {
  const { tone, text } = tickMark(isTicked);
  return ` ${paint(tone, text)} `;
}

/** Inquirer's `checkbox`. Returns at least one id, in the order of ticking, or `undefined` on Esc. */
export function askTicks(ui: Ui, options: ChecklistOptions): Promise<string[] | undefined> {
  const { noun, verb, purpose } = options;
  // The prompt answers in the order of its rows, and forgets its ticks when it is reopened.
  let order = options.ticked;
  const menuOptions = { ...options, rows: () => options.rows(order) };
  const icon = { cursor: '❯', checked: iconOf(true), unchecked: iconOf(false) };
  const menu = new Menu(menuOptions, {
    indent: '❯ ☑  '.length,
    start: ({ choices, theme, ...config }, context) =>
      checkbox(
        {
          ...config,
          choices: choices.map((choice) => ({ ...choice, checked: order.includes(choice.value) })),
          theme: { ...theme, icon },
        },
        context,
      ),
  });
  return ui.show(
    menuScreen<string[], string[]>(menu, menuOptions, [
      {
        keys: ['space'],
        hint: 'tick',
        help: `Tick or untick the ${noun}`,
        act: stay((area) => {
          menu.prompt(area)?.press({ name: 'space' });
          const id = menu.rows[menu.index]?.id;
          if (id === undefined) return;
          order = order.includes(id) ? order.filter((other) => other !== id) : [...order, id];
        }),
      },
      {
        keys: ['enter'],
        hint: verb,
        help: purpose,
        act: async (state, area) => {
          const ids = order.length > 0 ? await menu.prompt(area)?.submit() : undefined;
          if (ids) return new Done(order.filter((id) => ids.includes(id)));
          ui.notify('bad', `Tick at least one ${noun}, with Space.`);
          return state;
        },
      },
    ]),
  );
}
