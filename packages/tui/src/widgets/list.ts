import type { Size } from '../terminal/display.js';
import { clamp, firstLines, windowStart, wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import { table, textOf, type Cell } from '../text/table.js';
import { Done, type Binding, type Heading, type KeyHelp, type Screen } from '../ui/screen.js';

export interface Row {
  /** Tells the row from the others. The cursor stays on it when the list changes. */
  readonly id: string;
  readonly cells: readonly Cell[];
  /** Shown under the list while the cursor is on the row. */
  readonly detail?: (width: number) => readonly string[];
}

export interface ListOptions<Action extends string> extends Heading {
  readonly intro?: string | undefined;
  readonly header?: readonly string[];
  /** A function for a list that changes while it is open. */
  readonly rows: readonly Row[] | (() => readonly Row[]);
  readonly selected?: string | undefined;
  readonly actions: Readonly<Record<Action, KeyHelp>>;
  /** What Esc does, if not to go back. */
  readonly escape?: Omit<KeyHelp, 'keys'>;
  /** Shown in place of a list with no rows. */
  readonly empty?: string;
  readonly status?: (() => string) | undefined;
}

export interface Choice<Action extends string> {
  readonly action: Action;
  /** `undefined` when the list is empty. */
  readonly id: string | undefined;
}

type Selected = string | undefined;
const POINTER = '❯ ';
const NO_POINTER = '  ';

/** A table with a cursor. It ends with the action that was chosen, or with `undefined` on Esc. */
export function list<Action extends string>(
  options: ListOptions<Action>,
): Screen<Selected, Choice<Action> | undefined> {
  type ListBinding = Binding<Selected, Choice<Action> | undefined>;
  const { title, note, escape = { hint: 'back', help: 'Go back' } } = options;
  const rows = (): readonly Row[] =>
    typeof options.rows === 'function' ? options.rows() : options.rows;
  const indexOf = (selected: Selected): number =>
    Math.max(
      rows().findIndex(({ id }) => id === selected),
      0,
    );
  const at = (index: number): Selected => rows()[clamp(index, 0, rows().length - 1)]?.id;
  const step = (by: number) => (selected: Selected) =>
    rows().at((indexOf(selected) + by) % rows().length)?.id;
  const leap = (by: number) => (selected: Selected, area: Size) =>
    at(indexOf(selected) + by * Math.ceil(area.height / 2));
  const actions = (Object.entries(options.actions) as [Action, KeyHelp][]).map(
    ([action, help]): ListBinding => ({
      ...help,
      act: (selected) => new Done({ action, id: at(indexOf(selected)) }),
    }),
  );
  // A screen with many keys of its own needs the hint line for those.
  const moveHint = actions.length < 5 ? 'move' : undefined;
  return {
    title,
    note,
    initial: options.selected,
    view: (selected, area) => ({ lines: view(options, rows(), indexOf(selected), area) }),
    aside: (selected) =>
      options.status?.() ?? (rows().length > 1 ? `${indexOf(selected) + 1}/${rows().length}` : ''),
    bindings: [
      {
        keys: ['up', 'k'],
        label: '↑↓',
        hint: moveHint,
        help: 'Move, as do k and j',
        act: step(-1),
      },
      { keys: ['down', 'j'], act: step(1) },
      { keys: ['pageup'], label: 'PgUp PgDn Home End', help: 'Move far', act: leap(-1) },
      { keys: ['pagedown'], act: leap(1) },
      { keys: ['home'], act: () => at(0) },
      { keys: ['end'], act: () => at(Infinity) },
      ...actions,
      { keys: ['escape'], ...escape, act: () => new Done(undefined) },
    ],
  };
}

function view(
  { intro, header, empty = '' }: ListOptions<string>,
  rows: readonly Row[],
  cursor: number,
  { width, height }: Size,
): readonly string[] {
  const above = intro === undefined ? [] : [...wrapProse(intro, width), ''];
  if (rows.length === 0) return [...above, ...wrapProse(empty, width)];
  const cells = rows.map((row) => row.cells);
  const draw = table(header ? [header, ...cells] : cells, width - POINTER.length);
  if (header) above.push(NO_POINTER + paint('faint', draw(header)));

  const detail = rows[cursor]?.detail?.(width);
  const room = height - above.length;
  const shown = clamp(rows.length, 1, detail ? Math.ceil(room * 0.6) : room);
  const start = windowStart(rows.length, shown, cursor);
  const lines = rows.slice(start, start + shown).map((row, index) => {
    if (start + index !== cursor) return NO_POINTER + draw(row.cells);
    return paint('accent', POINTER + paint('strong', draw(row.cells.map(textOf))));
  });
  const below = detail ? [paint('faint', '─'.repeat(width)), ...detail] : [];
  return [...above, ...lines, ...firstLines(below, room - shown)];
}

export function checkbox(isTicked: boolean): Cell {
  return isTicked ? { text: '☑', tone: 'good' } : { text: '☐', tone: 'faint' };
}
