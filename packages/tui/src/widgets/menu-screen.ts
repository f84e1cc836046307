import type { Size } from '../terminal/display.js';
import { Done, stay, type Binding, type Screen } from '../ui/screen.js';
import type { Menu, MenuOptions } from './menu.js';

/** A menu with the keys that move in it, and `actions`. It ends with `undefined` on Esc. */
export function menuScreen<Answer, Result>(
  menu: Menu<Answer>,
  { title, note, status, escape = { hint: 'back', help: 'Go back' } }: MenuOptions,
  actions: readonly Binding<undefined, Result>[],
): Screen<undefined, Result | undefined> {
  const leap = (by: number, { height }: Size): void =>
    menu.jump(menu.index + by * Math.ceil(height / 2));
  return {
    title,
    note,
    initial: undefined,
    view: (_, area) => ({ lines: menu.view(area) }),
    aside: () =>
      status?.() ?? (menu.rows.length > 1 ? `${menu.index + 1}/${menu.rows.length}` : ''),
    close: () => menu.close(),
    bindings: [
      {
        keys: ['up', 'k'],
        label: '↑↓',
        // A screen with many keys of its own needs the hint line for those.
        hint: actions.length < 5 ? 'move' : undefined,
        help: 'Move, as do k and j',
        act: stay((area) => menu.step('up', area)),
      },
      { keys: ['down', 'j'], act: stay((area) => menu.step('down', area)) },
      {
        keys: ['pageup'],
        label: 'PgUp PgDn Home End',
        help: 'Move far',
        act: stay((area) => leap(-1, area)),
      },
      { keys: ['pagedown'], act: stay((area) => leap(1, area)) },
      { keys: ['home'], act: stay(() => menu.jump(0)) },
      { keys: ['end'], act: stay(() => menu.jump(Infinity)) },
      ...actions,
      { keys: ['escape'], ...escape, act: () => new Done(undefined) },
    ],
  };
}
