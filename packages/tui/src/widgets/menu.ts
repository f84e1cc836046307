import { plainText } from '@cli-router/core/internal';
import type { Size } from '../terminal/display.js';
import { StockPrompt, type PromptContext } from '../terminal/stock-prompt.js';
import { clamp, firstLines, wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import { table, type Cell } from '../text/table.js';
import type { Heading, KeyHelp } from '../ui/screen.js';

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
  readonly header?: readonly string[];
  /** A function for a list that changes while it is open. */
  readonly rows: readonly Row[] | (() => readonly Row[]);
  readonly selected?: string | undefined;
  /** What Esc does, if not to go back. */
  readonly escape?: Omit<KeyHelp, 'keys'>;
  /** Shown in place of a list with no rows. */
  readonly empty?: string;
  readonly status?: (() => string) | undefined;
}

/** What `select` and `checkbox` are both given. */
interface PromptConfig {
  readonly message: string;
  readonly choices: readonly { value: string; name: string; description: string }[];
  readonly default: string;
  readonly pageSize: number;
  readonly loop: boolean;
  readonly theme: { prefix: string; style: Record<string, (text: string) => string> };
}

export interface MenuPrompt<Answer> {
  readonly start: (config: PromptConfig, context: PromptContext) => Promise<Answer>;
  /** How many cells it draws before each row. */
  readonly indent: number;
}

/** The share of the room that a list leaves to the detail under it. */
const DETAIL_SHARE = 0.4;

/** A table in a stock prompt. Those cannot change once open, so new rows or a new size reopen it. */
export class Menu<Answer> {
  readonly #options: MenuOptions;
  readonly #kind: MenuPrompt<Answer>;
  #selected: string | undefined;
  #open: { readonly madeFor: string; readonly prompt: StockPrompt<Answer> } | undefined;

  constructor(options: MenuOptions, kind: MenuPrompt<Answer>) {
    this.#options = options;
    this.#kind = kind;
    this.#selected = options.selected;
  }

  get rows(): readonly Row[] {
    const { rows } = this.#options;
    return typeof rows === 'function' ? rows() : rows;
  }

  get index(): number {
    return Math.max(
      this.rows.findIndex(({ id }) => id === this.#selected),
      0,
    );
  }

  /** `undefined` while there are no rows. */
  prompt(area: Size): StockPrompt<Answer> | undefined {
    const room = { ...area, height: area.height - this.#head(area).length };
    const madeFor = JSON.stringify([room, this.rows]);
    if (this.#open?.madeFor !== madeFor) this.close();
    if (this.rows.length > 0) this.#open ??= { madeFor, prompt: this.#start(room) };
    return this.#open?.prompt;
  }

  /** Inquirer's own `loop` would also draw the first row under the last. */
  step(direction: 'up' | 'down', area: Size): void {
    const [edge, otherEdge] = direction === 'up' ? [0, Infinity] : [this.rows.length - 1, 0];
    if (this.index === edge) this.jump(otherEdge);
    else this.prompt(area)?.press({ name: direction });
  }

  jump(index: number): void {
    this.close();
    this.#selected = this.rows[clamp(index, 0, this.rows.length - 1)]?.id;
  }

  view(area: Size): readonly string[] {
    const { width, height } = area;
    const lines = [
      ...this.#head(area),
      ...(this.prompt(area)?.frame.lines ?? [
        ...this.#intro(width),
        ...wrapProse(this.#options.empty ?? '', width),
      ]),
    ];
    const detail = this.rows[this.index]?.detail?.(width);
    const below = detail ? [paint('faint', '─'.repeat(width)), ...detail] : [];
    return [...lines, ...firstLines(below, height - lines.length)];
  }

  close(): void {
    this.#open?.prompt.close();
    this.#open = undefined;
  }

  #head({ width, height }: Size): readonly string[] {
    return firstLines(this.#options.head?.(width) ?? [], Math.floor(height / 2));
  }

  #intro(width: number): string[] {
    const { intro } = this.#options;
    return intro === undefined ? [] : [...wrapProse(intro, width), ' '];
  }

  #start({ width, height }: Size): StockPrompt<Answer> {
    const { rows, index } = this;
    const { header } = this.#options;
    const { start, indent } = this.#kind;
    const cells = rows.map((row) => row.cells);
    const draw = table(header ? [header, ...cells] : cells, width - indent);
    const above = this.#intro(width);
    if (header) above.push(' '.repeat(indent) + paint('faint', draw(header)));
    const share = rows.some(({ detail }) => detail) ? 1 - DETAIL_SHARE : 1;
    const config: PromptConfig = {
      message: above.join('\n'),
      choices: rows.map(({ id, cells }, at) => ({
        value: id,
        name: draw(cells),
        description: String(at),
      })),
      default: rows[index]?.id ?? '',
      pageSize: Math.max(Math.ceil((height - above.length) * share), 1),
      loop: false,
      theme: {
        prefix: '',
        style: {
          message: (text) => text,
          highlight: (text) => paint('accent', paint('strong', plainText(text))),
          keysHelpTip: () => '',
          // This is the one place where a prompt says which row its cursor is on.
          description: (at) => {
            this.#selected = rows[Number(at)]?.id;
            return '';
          },
        },
      },
    };
    const prompt = new StockPrompt(
      (context) => start(config, context),
      () => width,
    );
    // `checkbox` takes no default.
    for (let at = this.index; at < index; at++) prompt.press({ name: 'down' });
    return prompt;
  }
}
