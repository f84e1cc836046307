import type { Key as Keypress } from 'node:readline';
import { RouterError } from '@cli-router/core/internal';
import { createPrompt, useEffect, useKeypress, useRef, useState } from '@inquirer/core';
import type { Size } from '../terminal/display.js';
import type { Key } from '../terminal/keyboard.js';
import type { PromptContext, Terminal } from '../terminal/terminal.js';
import type { Tone } from '../text/layout.js';
import { helpLines, Page } from './page.js';
import { Done, Leave, type Heading, type KeyHelp, type Notice, type Screen } from './screen.js';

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
  #notice: Notice | undefined;

  constructor(
    private readonly terminal: Terminal,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.refresh());
  }

  /** @throws {Leave} on `q`, `b`, Ctrl+C or a signal. */
  show<State, Result>(screen: Screen<State, Result>): Promise<Result> {
    const terminal = this.terminal;
    const config = { screen, terminal, signal: this.signal, notice: () => this.#notice };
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
    const terminal = this.terminal;
    const keys: KeyHelp[] = [
      { keys: ['enter'], hint: question.verb },
      { keys: ['escape'], hint: 'cancel' },
    ];
    const page = new Page(terminal.display.size, keys, this.#notice ?? question.note);
    const lines = question.above(page.area);
    terminal.display.clear(
      page.around({ lines, cursor: { row: lines.length, column: 0 } }, question.title, ''),
    );

    const closing = new AbortController();
    const signal = AbortSignal.any([this.signal, closing.signal]);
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
    if (this.signal.aborted) throw new Leave('shell');
    return signal.reason === 'reopen' ? this.ask(question) : undefined;
  }

  /** Shows a message at the foot of whichever screen is open, until the next key. */
  notify(tone: Tone, text: string): void {
    this.#notice = { tone, text };
    this.refresh();
  }

  /** Draws again, after something that a view reads has changed. */
  refresh(): void {
    this.terminal.events.emit('change');
  }

  /** Says whether `work` has ended, well or badly, and draws again once it has. */
  endOf(work: Promise<unknown>): () => boolean {
    let isOver = false;
    void Promise.allSettled([work]).then(() => {
      isOver = true;
      this.refresh();
    });
    return () => isOver;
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

const BACK: KeyHelp = { keys: ['b'], help: 'Go to the main menu' };
const QUIT: KeyHelp = { keys: ['q'], hint: 'quit', help: 'Quit' };
const HELP: KeyHelp = { keys: ['?'], hint: 'keys' };
const INTERRUPT: KeyHelp = {
  keys: ['ctrl+c'],
  help: 'End the run that was started here, and quit',
};
const SUSPEND: KeyHelp = { keys: ['ctrl+z'], help: 'Suspend, until fg in the shell' };
const CLOSE_HELP: KeyHelp = { keys: ['any'], label: 'Any key', hint: 'back' };

interface ScreenConfig<State, Result> {
  readonly screen: Screen<State, Result>;
  readonly terminal: Terminal;
  /** Aborts when the user or a signal ends the TUI. */
  readonly signal: AbortSignal;
  readonly notice: () => Notice | undefined;
}

/**
 * A screen as an Inquirer prompt, with the keys that all screens share.
 * It rejects with `Leave` on `q`, `b`, Ctrl+C or a signal.
 */
const screenPrompt: <State, Result>(
  config: ScreenConfig<State, Result>,
  context: PromptContext,
) => Promise<Result> = createPrompt(
  <State, Result>(
    config: ScreenConfig<State, Result>,
    done: (result: Result) => void,
  ): [string, string] => {
    const { screen, terminal, signal } = config;
    // A ref, so that a burst of keys costs one frame and not one for each key.
    const state = useRef(screen.initial);
    const [isHelping, setHelping] = useState(false);
    const [, setFrameCount] = useState(0);

    useEffect((readline) => {
      // Readline's own listener would keep a hidden line, and close the prompt on Ctrl+D.
      readline.input.removeAllListeners('keypress');
      const redraw = (): void => setFrameCount((count) => count + 1);
      const timer = screen.tickMs === undefined ? undefined : setInterval(redraw, screen.tickMs);
      terminal.events.on('change', redraw);
      return () => {
        clearInterval(timer);
        terminal.events.off('change', redraw);
      };
    }, []);

    const shared = screen.type ? [] : screen.modal ? [HELP] : [BACK, QUIT, HELP];
    const keys = [...screen.bindings, ...shared, SUSPEND, INTERRUPT];
    const page = new Page(
      terminal.display.size,
      isHelping ? [CLOSE_HELP] : keys,
      config.notice() ?? screen.note,
    );

    useKeypress(({ name = '', sequence }: Keypress) => {
      const matches = (key: KeyHelp): boolean => key.keys.includes(name);
      const binding = screen.bindings.find(matches);
      const common = shared.find(matches);
      if (isHelping) setHelping(false);
      else if (binding) {
        const next = binding.act(state.current, page.area);
        if (next instanceof Done) done(next.result);
        else state.current = next;
      } else if (common === HELP) setHelping(true);
      else if (common) throw new Leave(common === QUIT ? 'shell' : 'menu');
      else if (screen.type && sequence) state.current = screen.type(state.current, sequence);
    });

    if (!screen.until && signal.aborted) throw new Leave('shell');
    const ended = screen.until?.();
    if (ended) {
      done(ended.result);
      return ['', ''];
    }

    const { lines, cursor } = isHelping
      ? page.around({ lines: helpLines(keys, page.area.width) }, [...screen.title, 'Keys'], '')
      : page.around(
          screen.view(state.current, page.area),
          screen.title,
          screen.aside?.(state.current, page.area) ?? '',
        );
    useEffect(() => terminal.display.placeCursor(cursor?.column), [lines]);
    // Inquirer leaves the cursor on the last row of the first part.
    const split = cursor ? cursor.row + 1 : lines.length;
    return [
      terminal.display.textOf(lines.slice(0, split)),
      terminal.display.textOf(lines.slice(split)),
    ];
  },
);
