// Inquirer's stock prompts, each on a page of ours.
import { plainText } from '@cli-router/core/internal';
import { confirm, input } from '@inquirer/prompts';
import { firstLines, fit, wrapProse } from '../text/layout.js';
import type { Heading } from '../ui/screen.js';
import type { Ui } from '../ui/ui.js';

export interface ConfirmOptions extends Heading {
  /** What is about to happen. */
  readonly lines: (width: number) => readonly string[];
  readonly question: string;
}

export interface LineOptions extends Heading {
  readonly label: string;
  readonly text?: string | undefined;
  /** What Enter does, for the hint line. */
  readonly verb?: string;
  /** Returns why the text cannot be submitted, if it cannot. */
  readonly refuse: (text: string) => string | undefined;
}

/** Only a typed yes is one, as an Enter may have been typed ahead. */
export async function askYesOrNo(ui: Ui, options: ConfirmOptions): Promise<boolean> {
  const answer = await ui.ask({
    ...options,
    verb: 'answer',
    above: ({ width, height }) => [...firstLines(options.lines(width), height - 3), ''],
    prompt: (context, { width }) => {
      const message = fit(options.question, width - '? (y/N) yes '.length);
      return confirm({ message, default: false, theme: { prefix: ' ?' } }, context);
    },
  });
  return answer ?? false;
}

/** Returns `undefined` on Esc. A refusal keeps the text. */
export function askLine(ui: Ui, options: LineOptions): Promise<string | undefined> {
  const { label, verb = 'go on', refuse } = options;
  // A resize opens the prompt anew, with what has been typed so far.
  let typed = plainText(options.text ?? '').replace(/\s/g, ' ');
  return ui.ask({
    ...options,
    verb,
    above: ({ width }) => [fit(label, width)],
    prompt: (context, { width }) =>
      input(
        {
          message: '',
          default: typed,
          prefill: 'editable',
          transformer: (text) => (typed = text),
          validate: (text) => wrapProse(refuse(text) ?? '', width).join('\n ') || true,
          theme: {
            prefix: ' │',
            style: { message: () => '', error: (text: string) => ` ${text}` },
          },
        },
        context,
      ),
  });
}

interface NameOptions extends Omit<LineOptions, 'refuse'> {
  readonly isTaken?: (name: string) => boolean;
}

/** Asks for one word that can stand on a command line: a stage's id, a tool's name or a model. */
export async function askName(
  ui: Ui,
  { isTaken, ...options }: NameOptions,
): Promise<string | undefined> {
  const text = await askLine(ui, {
    ...options,
    refuse: (typed) => {
      const name = typed.trim();
      if (!/^[^\s,{}-][^\s,{}]*$/.test(name)) {
        return 'Type one word, with no comma or brace, that does not start with a dash.';
      }
      return isTaken?.(name) ? `The name '${name}' is taken.` : undefined;
    },
  });
  return text?.trim();
}
