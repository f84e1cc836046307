import type { Session } from '../session.js';
import { askLine } from '../widgets/questions.js';

export interface NameOptions {
  readonly title: readonly string[];
  readonly label: string;
  readonly text?: string | undefined;
  readonly isTaken?: (name: string) => boolean;
}

/** Asks for one word that can stand on a command line: a stage's id, a tool's name or a model. */
export async function askName(
  { ui }: Session,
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
