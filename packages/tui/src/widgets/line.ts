import type { Key as Keypress } from 'node:readline';
import { plainText } from '@cli-router/core/internal';
import { input } from '@inquirer/prompts';
import { StockPrompt } from '../terminal/stock-prompt.js';
import { fit } from '../text/layout.js';
import { paint } from '../text/style.js';
import { Done, stay, type Heading, type KeyHelp } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';

export interface LineOptions extends Heading {
  readonly label: string;
  readonly text?: string | undefined;
  /** What Enter does, for the hint line. */
  readonly verb?: string;
  /** Returns why the text cannot be submitted, if it cannot. */
  readonly refuse: (text: string) => string | undefined;
}

/** The text editor's keys, as readline knows them. It gets no others: Ctrl+D would close it. */
const EDITING: readonly (readonly [KeyHelp['keys'], Keypress])[] = [
  [['left', 'ctrl+b'], { name: 'left' }],
  [['right', 'ctrl+f'], { name: 'right' }],
  [['ctrl+left', 'alt+left', 'alt+b'], { name: 'left', ctrl: true }],
  [['ctrl+right', 'alt+right', 'alt+f'], { name: 'right', ctrl: true }],
  [['home', 'ctrl+a', 'ctrl+home', 'up', 'pageup'], { name: 'home' }],
  [['end', 'ctrl+e', 'ctrl+end', 'down', 'pagedown'], { name: 'end' }],
  [['backspace'], { name: 'backspace' }],
  [['delete'], { name: 'delete' }],
  [['ctrl+w', 'alt+backspace'], { name: 'w', ctrl: true }],
  [['ctrl+u'], { name: 'u', ctrl: true }],
  [['ctrl+k'], { name: 'k', ctrl: true }],
];

const onOneLine = (text: string): string => plainText(text).replace(/[\n\t]/g, ' ');

/** Inquirer's `input`. Returns `undefined` on Esc. A refusal keeps the text and the cursor. */
export function askLine(ui: Ui, options: LineOptions): Promise<string | undefined> {
  const { title, note, label, verb = 'go on', refuse } = options;
  let typed = '';
  const config: Parameters<typeof input>[0] = {
    message: '',
    default: onOneLine(options.text ?? ''),
    prefill: 'editable',
    transformer: (text) => (typed = text),
    theme: { prefix: paint('accent', '│'), style: { message: () => '' } },
  };
  const prompt = new StockPrompt(
    (context) => input(config, context),
    () => ui.width - 1,
  );
  return ui.show<undefined, string | undefined>({
    title,
    note,
    initial: undefined,
    view: (_, area) => {
      const { lines, cursor } = prompt.frame;
      return {
        lines: [fit(label, area.width), ...lines],
        cursor: cursor && { ...cursor, row: cursor.row + 1 },
      };
    },
    type: (state, text) => {
      prompt.press({ sequence: onOneLine(text) });
      return state;
    },
    close: () => prompt.close(),
    bindings: [
      {
        keys: ['enter'],
        hint: verb,
        // The prompt's own `validate` would move the cursor to the end, away from the mistake.
        act: async (state) => {
          const reason = refuse(typed);
          if (reason === undefined) return new Done(await prompt.submit());
          ui.notify('bad', reason);
          return state;
        },
      },
      { keys: ['escape'], hint: 'cancel', act: () => new Done(undefined) },
      ...EDITING.map(([keys, key]) => ({ keys, act: stay(() => prompt.press(key)) })),
    ],
  });
}
