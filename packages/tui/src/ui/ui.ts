import { RouterError } from '@cli-router/core/internal';
import type { Size } from '../terminal/display.js';
import type { Key } from '../terminal/keyboard.js';
import type { PromptContext, Terminal } from '../terminal/terminal.js';
import type { Tone } from '../text/style.js';
import { Page } from './page.js';
import { screenPrompt } from './screen-prompt.js';
import { Leave, type Heading, type KeyHelp, type Notice, type Screen } from './screen.js';

/** One of Inquirer's stock prompts, and the page around it. */
export interface Question<Answer> extends Heading {
  /** What Enter does, for the hint line. */
  readonly verb: string;
  readonly above: (area: Size) => readonly string[];
  /** Called again after a resize. */
  readonly prompt: (context: PromptContext, area: Size) => Promise<Answer>;
}

/** Shows screens and questions, one at a time. */
export class Ui {
  readonly #terminal: Terminal;
  readonly #signal: AbortSignal;
  #notice: Notice | undefined;

  constructor(terminal: Terminal, signal: AbortSignal) {
    this.#terminal = terminal;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.refresh());
  }

  /** @throws {Leave} on `q`, `b`, Ctrl+C or a signal. */
  show<State, Result>(screen: Screen<State, Result>): Promise<Result> {
    const terminal = this.#terminal;
    const config = { screen, terminal, signal: this.#signal, notice: () => this.#notice };
    terminal.display.clear();
    return terminal.run(
      (context) => screenPrompt(config, context),
      ({ name, text }) => {
        this.#notice = undefined;
        return { name, sequence: text };
      },
    );
  }

  /**
   * Returns `undefined` on Esc.
   * @throws {Leave} on Ctrl+C or a signal.
   */
  async ask<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
    const terminal = this.#terminal;
    const keys: KeyHelp[] = [
      { keys: ['enter'], hint: question.verb },
      { keys: ['escape'], hint: 'cancel' },
    ];
    const page = new Page(terminal.size, keys, this.#notice ?? question.note);
    const lines = question.above(page.area);
    terminal.display.clear(
      page.around({ lines, cursor: { row: lines.length, column: 0 } }, question.title, ''),
    );

    const closing = new AbortController();
    const signal = AbortSignal.any([this.#signal, closing.signal]);
    const reopen = (): void => closing.abort('reopen');
    terminal.events.once('cleared', reopen);
    try {
      return await terminal.run(
        (context) => question.prompt({ ...context, signal }, page.area),
        (key) => {
          this.#notice = undefined;
          if (key.name === 'escape') closing.abort('cancel');
          return forOneLine(key);
        },
      );
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      terminal.events.off('cleared', reopen);
    }
    if (this.#signal.aborted) throw new Leave('shell');
    return signal.reason === 'reopen' ? this.ask(question) : undefined;
  }

  /** Shows a message at the foot of whichever screen is open, until the next key. */
  notify(tone: Tone, text: string): void {
    this.#notice = { tone, text };
    this.refresh();
  }

  /** Draws again, after something that a view reads has changed. */
  refresh(): void {
    this.#terminal.events.emit('change');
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
}

/** Readline would submit at a pasted line break, and take Ctrl+D for the end of input. */
function forOneLine({ name, text, press }: Key): Key['press'] {
  if (name === 'ctrl+d') return {};
  return name === 'paste' ? { sequence: text.replace(/\s/g, ' ') } : press;
}
