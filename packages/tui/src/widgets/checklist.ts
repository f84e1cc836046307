import type { Tone } from '../text/style.js';
import { Done } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';
import { menu, type MenuOptions, type Row } from './menu.js';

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
  return ui.show(
    menu<string[]>({ ...options, rows, header: header && ['', ...header] }, [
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
    ]),
  );
}
