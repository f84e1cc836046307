import type { Size } from '../terminal/display.js';
import { clamp } from '../text/layout.js';
import { Done, type Binding, type Heading, type KeyHelp, type Screen } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';

export interface PagerOptions<Action extends string> extends Heading {
  /** Stays on view above the text. */
  readonly head?: (width: number) => readonly string[];
  readonly lines: (width: number) => readonly string[];
  readonly actions: Readonly<Partial<Record<Action, KeyHelp>>>;
}

/** Text that scrolls. Its state is the index of the top line, and it ends with an action. */
export function pager<Action extends string>(
  options: PagerOptions<Action>,
): Screen<number, Action> {
  const { title, note, head = () => [] } = options;
  // Wrapping a long answer takes too long to do for each key.
  let wrapped: { width: number; lines: readonly string[] } | undefined;
  const linesAt = (width: number): readonly string[] => {
    if (wrapped?.width !== width) wrapped = { width, lines: options.lines(width) };
    return wrapped.lines;
  };
  const room = ({ width, height }: Size): number => Math.max(height - head(width).length, 1);
  const settle = (top: number, area: Size): number =>
    clamp(top, 0, linesAt(area.width).length - room(area));
  const scroll = (by: (area: Size) => number) => (top: number, area: Size) =>
    settle(settle(top, area) + by(area), area);
  const actions = (Object.entries(options.actions) as [Action, KeyHelp][]).map(
    ([action, help]): Binding<number, Action> => ({ ...help, act: () => new Done(action) }),
  );
  return {
    title,
    note,
    initial: 0,
    view: (top, area) => {
      const start = settle(top, area);
      return {
        lines: [...head(area.width), ...linesAt(area.width).slice(start, start + room(area))],
      };
    },
    aside: (top, area) => {
      const start = settle(top, area);
      const { length } = linesAt(area.width);
      return length > room(area) ? `${start + 1}–${start + room(area)} of ${length}` : '';
    },
    bindings: [
      ...actions,
      {
        keys: ['up', 'k'],
        label: '↑↓',
        hint: 'scroll',
        help: 'Scroll, as do k and j',
        act: scroll(() => -1),
      },
      { keys: ['down', 'j'], act: scroll(() => 1) },
      { keys: ['pagedown', 'space'], label: 'PgDn Space', help: 'Next page', act: scroll(room) },
      {
        keys: ['pageup'],
        label: 'PgUp',
        help: 'Previous page',
        act: scroll((area) => -room(area)),
      },
      { keys: ['home'], label: 'Home End', help: 'Go to the start or the end', act: () => 0 },
      { keys: ['end'], act: () => Infinity },
    ],
  };
}

/** Shows text until Esc, or with `closesOnEnter` until either key. */
export async function showText(
  ui: Ui,
  options: Omit<PagerOptions<never>, 'actions'> & { readonly closesOnEnter?: boolean },
): Promise<void> {
  const back: KeyHelp = options.closesOnEnter ? { ...GO_BACK, keys: ['escape', 'enter'] } : GO_BACK;
  await ui.show(pager({ ...options, actions: { back } }));
}

export const GO_BACK: KeyHelp = { keys: ['escape'], hint: 'back', help: 'Go back' };
