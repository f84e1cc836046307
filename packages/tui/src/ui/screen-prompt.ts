import type { Key as Keypress } from 'node:readline';
import { createPrompt, useEffect, useKeypress, useRef, useState } from '@inquirer/core';
import type { PromptContext, Terminal } from '../terminal/terminal.js';
import { helpLines, Page } from './page.js';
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
export const screenPrompt: <State, Result>(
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
      terminal.size,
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
