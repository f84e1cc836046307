import type { Key as Keypress } from 'node:readline';
import { createPrompt, useEffect, useKeypress, useState } from '@inquirer/core';

export interface FrameSource {
  /** Called once the prompt has the keyboard, with the way to draw. Returns its clean-up. */
  readonly mount: (draw: (frame: string) => void) => () => void;
  readonly onKeypress: (press: Keypress) => void;
  /** Gets the input's errors. A terminal that has gone away fails even the leaving of raw mode. */
  readonly onError: () => void;
}

type FramePrompt = ReturnType<typeof createPrompt<never, FrameSource>>;

/**
 * The one Inquirer prompt behind every screen. It never answers, and ends by its signal. With a
 * prompt for each screen, the keys that are typed between two of them would be lost.
 */
export const framePrompt: FramePrompt = createPrompt<never, FrameSource>(
  ({ mount, onKeypress, onError }) => {
    const [frame, setFrame] = useState({ text: '' });
    useEffect((readline) => {
      readline.on('error', onError);
      return mount((text) => setFrame({ text }));
    }, []);
    useKeypress(onKeypress);
    return frame.text;
  },
);
