import { plainText } from '@cli-router/core/internal';
import type { Size } from '../terminal/display.js';
import {
  clamp,
  firstLines,
  paint,
  table,
  windowStart,
  wrapProse,
  type Cell,
  type Tone,
} from '../text/layout.js';
import { Done, type Binding, type Heading, type KeyHelp } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';

export interface Row {
  /** Tells the row from the others. The cursor stays on it when the list changes. */
  readonly id: string;
  readonly cells: readonly Cell[];
  /** Shown under the list while the cursor is on the row. */
  readonly detail?: (width: number) => readonly string[];
}

export interface MenuOptions extends Heading {
  readonly intro?: string | undefined;
  /** Stays above the list, and may change while it is open. */
  readonly head?: (width: number) => readonly string[];
  readonly header?: readonly string[] | undefined;
  /** A function for a list that changes while it is open. */
  readonly rows: readonly Row[] | (() => readonly Row[]);
  readonly selected?: string | undefined;
  /** What Esc does, if not to go back. */
  readonly escape?: Omit<KeyHelp, 'keys'>;
  /** Shown in place of a list with no rows. */
  readonly empty?: string;
  readonly status?: (() => string) | undefined;
}

export interface MenuAction<Result> extends KeyHelp {
  /** Whether to hint at it, while the cursor is on the row `id`. */
  readonly suits?: (id: string | undefined) => boolean;
  /** Ends the menu, unless it returns `undefined`. `id` is `undefined` when the list is empty. */
  readonly choose: (id: string | undefined) => Done<Result> | undefined;
}

const POINTER = '❯ ';
const NO_POINTER = '  ';
/** The share of the room that a list leaves to the detail under it. */
const DETAIL_SHARE = 0.4;

/** Shows a table with a cursor, whose rows may change while it is open. Returns `undefined` on Esc. */
function showMenu<Result>(
  ui: Ui,
  options: MenuOptions,
  actions: readonly MenuAction<Result>[],
): Promise<Result | undefined> {
  const { title, note, status, escape = { hint: 'back', help: 'Go back' } } = options;
  let { selected } = options;
  const rows = (): readonly Row[] =>
    typeof options.rows === 'function' ? options.rows() : options.rows;
  const index = (): number =>
    Math.max(
      rows().findIndex(({ id }) => id === selected),
      0,
    );
  const moveTo =
    (target: (area: Size) => number): Binding<undefined, never>['act'] =>
    (state, area) => {
      selected = rows()[clamp(target(area), 0, rows().length - 1)]?.id;
      return state;
    };
  const halfPage = ({ height }: Size): number => Math.ceil(height / 2);

  return ui.show<undefined, Result | undefined>({
    title,
    note,
    initial: undefined,
    view: (_, area) => {
      // From now on the cursor follows its row, wherever new rows appear.
      selected = rows()[index()]?.id ?? selected;
      return { lines: view(options, rows(), index(), area) };
    },
    aside: () => status?.() ?? (rows().length > 1 ? `${index() + 1}/${rows().length}` : ''),
    bindings: [
      {
        keys: ['up', 'k'],
        label: '↑↓',
        // A screen with many keys of its own needs the hint line for those.
        hint: actions.length < 5 ? 'move' : undefined,
        help: 'Move, as do k and j',
        act: moveTo(() => (index() || rows().length) - 1),
      },
      { keys: ['down', 'j'], act: moveTo(() => (index() + 1) % rows().length) },
      {
        keys: ['pageup'],
        label: 'PgUp PgDn Home End',
        help: 'Move far',
        act: moveTo((area) => index() - halfPage(area)),
      },
      { keys: ['pagedown'], act: moveTo((area) => index() + halfPage(area)) },
      { keys: ['home'], act: moveTo(() => 0) },
      { keys: ['end'], act: moveTo(() => Infinity) },
      ...actions.map(({ suits, choose, ...help }) => ({
        ...help,
        isOfUse: () => suits?.(rows()[index()]?.id) ?? true,
        act: () => choose(rows()[index()]?.id),
      })),
      { keys: ['escape'], ...escape, act: () => new Done(undefined) },
    ],
  });
}

function view(
  { head, intro, header, empty = '' }: MenuOptions,
  rows: readonly Row[],
  index: number,
  { width, height }: Size,
): string[] {
  const above = [
    ...firstLines(head?.(width) ?? [], Math.floor(height / 2)),
    ...(intro === undefined ? [] : [...wrapProse(intro, width), '']),
  ];
  if (rows.length === 0) return [...above, ...wrapProse(empty, width)];

  const draw = table([header ?? [], ...rows.map(({ cells }) => cells)], width - POINTER.length);
  if (header) above.push(NO_POINTER + paint('faint', draw(header)));
  const share = rows.some(({ detail }) => detail) ? 1 - DETAIL_SHARE : 1;
  const room = Math.max(Math.ceil((height - above.length) * share), 1);
  const start = windowStart(rows.length, room, index);
  const shown = rows
    .slice(start, start + room)
    .map(({ cells }, at) =>
      start + at === index
        ? paint('accent', paint('strong', POINTER + plainText(draw(cells))))
        : NO_POINTER + draw(cells),
    );
  const detail = rows[index]?.detail?.(width);
  const below = detail ? [paint('faint', '─'.repeat(width)), ...detail] : [];
  return [...above, ...shown, ...firstLines(below, height - above.length - shown.length)];
}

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

/** Shows a menu in which each action's key chooses the row. Returns `undefined` on Esc. */
export function chooseAction<Action extends string>(
  ui: Ui,
  options: ListOptions<Action>,
): Promise<Choice<Action> | undefined> {
  return showMenu(
    ui,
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
  return showMenu(
    ui,
    { ...options, escape: { hint: 'cancel', help: 'Cancel, and change nothing' } },
    [{ keys: ['enter'], hint: 'choose', help: 'Choose', choose: (id) => new Done(id) }],
  );
}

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

/** Returns at least one id, in the order of ticking, or `undefined` on Esc. */
export function askTicks(ui: Ui, options: ChecklistOptions): Promise<string[] | undefined> {
  const { noun, verb, purpose, header } = options;
  const ticked = new Set(options.ticked);
  const rows = (): Row[] =>
    options
      .rows([...ticked])
      .map((row) => ({ ...row, cells: [tickMark(ticked.has(row.id)), ...row.cells] }));
  return showMenu<string[]>(ui, { ...options, rows, header: header && ['', ...header] }, [
    {
      keys: ['space'],
      hint: 'tick',
      help: `Tick or untick the ${noun}`,
      choose: (id) => {
        if (id !== undefined && !ticked.delete(id)) ticked.add(id);
        return undefined;
      },
    },
    {
      keys: ['enter'],
      hint: verb,
      help: purpose,
      choose: () => {
        const ids = [...ticked].filter((id) => rows().some((row) => row.id === id));
        if (ids.length > 0) return new Done(ids);
        ui.notify('bad', `Tick at least one ${noun}, with Space.`);
        return undefined;
      },
    },
  ]);
}
