import { RouterError } from '@cli-router/core/internal';
import type { Terminal } from '../terminal/terminal.js';
import type { Tone } from '../text/style.js';
import { helpLines } from './key-help.js';
import { Page } from './page.js';
import { Done, Leave, type KeyHelp, type Notice, type Screen } from './screen.js';

const BACK: KeyHelp = { keys: ['b'], help: 'Go to the main menu' };
const QUIT: KeyHelp = { keys: ['q'], hint: 'quit', help: 'Quit' };
const HELP: KeyHelp = { keys: ['?'], hint: 'keys' };
const INTERRUPT: KeyHelp = {
  keys: ['ctrl+c'],
  help: 'End the run that was started here, and quit',
};
const SUSPEND: KeyHelp = { keys: ['ctrl+z'], help: 'Suspend, until fg in the shell' };
const CLOSE_HELP: KeyHelp = { keys: ['any'], label: 'Any key', hint: 'back' };

/** Shows screens, one at a time, and gives them the keys that they all share. */
export class Ui {
  readonly #terminal: Terminal;
  readonly #signal: AbortSignal;
  #notice: Notice | undefined;

  constructor(terminal: Terminal, signal: AbortSignal) {
    this.#terminal = terminal;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.refresh());
  }

  /** How many cells a line of a view may take. */
  get width(): number {
    return new Page(this.#terminal.size, [], undefined).area.width;
  }

  /** @throws {Leave} on `q`, `b`, Ctrl+C or a signal. */
  async show<State, Result>(screen: Screen<State, Result>): Promise<Result> {
    try {
      return await this.#interact(screen);
    } finally {
      screen.close?.();
    }
  }

  async #interact<State, Result>(screen: Screen<State, Result>): Promise<Result> {
    const shared = screen.type ? [] : screen.modal ? [HELP] : [BACK, QUIT, HELP];
    const keys = [...screen.bindings, ...shared, SUSPEND, INTERRUPT];
    let state = screen.initial;
    let isHelping = false;
    for (;;) {
      const ended = this.#endOf(screen);
      if (ended) return ended.result;
      const layOut = (): Page =>
        new Page(this.#terminal.size, isHelping ? [CLOSE_HELP] : keys, this.#notice ?? screen.note);
      const key = await this.#terminal.read(() => {
        const page = layOut();
        return isHelping
          ? page.around({ lines: helpLines(keys, page.area.width) }, [...screen.title, 'Keys'], '')
          : page.around(
              screen.view(state, page.area),
              screen.title,
              screen.aside?.(state, page.area) ?? '',
            );
      }, screen.tickMs);
      if (!key) continue;

      this.#notice = undefined;
      const matches = ({ keys }: KeyHelp): boolean => keys.includes(key.name);
      const [binding, common] = [screen.bindings.find(matches), shared.find(matches)];
      if (isHelping) isHelping = false;
      else if (binding) {
        const next = await binding.act(state, layOut().area);
        if (next instanceof Done) return next.result;
        state = next;
      } else if (common === HELP) isHelping = true;
      else if (common) throw new Leave(common === QUIT ? 'shell' : 'menu');
      else if (screen.type && key.text) state = screen.type(state, key.text);
    }
  }

  /** Shows a message at the foot of whichever screen is open, until the next key. */
  notify(tone: Tone, text: string): void {
    this.#notice = { tone, text };
    this.refresh();
  }

  /** Draws again, after something that a view reads has changed. */
  refresh(): void {
    this.#terminal.wake();
  }

  /** Runs an action, and shows a refusal in place of throwing it. */
  async attempt<Result>(action: () => Promise<Result> | Result): Promise<Result | undefined> {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof RouterError)) throw error;
      this.notify('bad', error.message);
      return undefined;
    }
  }

  #endOf<Result>({ until }: Pick<Screen<never, Result>, 'until'>): Done<Result> | undefined {
    if (!until && this.#signal.aborted) throw new Leave('shell');
    return until?.();
  }
}
