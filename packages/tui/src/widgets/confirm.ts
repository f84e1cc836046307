import { confirm } from '@inquirer/prompts';
import { StockPrompt } from '../terminal/stock-prompt.js';
import { firstLines, fit } from '../text/layout.js';
import { paint } from '../text/style.js';
import { Done, stay, type Heading } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';

export interface ConfirmOptions extends Heading {
  /** What is about to happen. */
  readonly lines: (width: number) => readonly string[];
  readonly question: string;
}

/** Inquirer's `confirm`. Only a typed yes is one, as an Enter may have been typed ahead. */
export function askYesOrNo(ui: Ui, options: ConfirmOptions): Promise<boolean> {
  const { title, note, lines, question } = options;
  const config: Parameters<typeof confirm>[0] = {
    message: fit(question, ui.width - '? (y/N) yes '.length),
    default: false,
    theme: { prefix: paint('accent', '?') },
  };
  const prompt = new StockPrompt(
    (context) => confirm(config, context),
    () => ui.width,
  );
  const erase = (): void => prompt.press({ name: 'u', ctrl: true });
  return ui.show<undefined, boolean>({
    title,
    note,
    initial: undefined,
    view: (_, { width, height }) => {
      const { lines: asked, cursor } = prompt.frame;
      const above = [...firstLines(lines(width), height - asked.length - 1), ''];
      return {
        lines: [...above, ...asked],
        cursor: cursor && { ...cursor, row: cursor.row + above.length },
      };
    },
    // It gets no other text, which it would refuse to submit.
    type: (state, text) => {
      if (!/^[yn]$/i.test(text)) return state;
      erase();
      prompt.press({ sequence: text });
      return state;
    },
    close: () => prompt.close(),
    bindings: [
      { keys: ['enter'], hint: 'answer', act: async () => new Done(await prompt.submit()) },
      { keys: ['escape'], hint: 'cancel', act: () => new Done(false) },
      { keys: ['backspace'], act: stay(erase) },
    ],
  });
}
