import { specOf, type OptionName, type Options } from './options.js';

const OPTION = /^(--?[a-z][\w-]*)(?:=(.*))?$/is;
const SHORT = new Map([
  ['-h', 'help'],
  ['-y', 'yes'],
  ['-q', 'quiet'],
]);

/** The Python release took any unambiguous start of these. */
const ABBREVIABLE: readonly OptionName[] = [
  'config',
  'json',
  'version',
  'help',
  'workflow',
  'stages',
];

export interface SplitArguments {
  readonly options: Options;
  readonly words: readonly string[];
  /** The options that do not exist, as typed. */
  readonly unknown: readonly string[];
  readonly mistakes: readonly string[];
}

/**
 * Tells options from words. yargs cannot be left to do this, because a prompt is free text: it
 * would take `- fix it` for options, `help` for a command, and `true` for the value of `--json`.
 */
export function splitArguments(argv: readonly string[]): SplitArguments {
  const options: Record<string, string | boolean> = {};
  const [words, unknown, mistakes]: [string[], string[], string[]] = [[], [], []];
  const rest = [...argv];
  for (let token = rest.shift(); token !== undefined; token = rest.shift()) {
    const [, typed, attached] = OPTION.exec(token) ?? [];
    if (typed === undefined) {
      words.push(...(token === '--' ? rest.splice(0) : [token]));
      continue;
    }
    const name = fullName(typed);
    const spec = specOf(name);
    if (!spec) {
      unknown.push(typed);
    } else if (spec.value === undefined) {
      if (attached !== undefined) mistakes.push(`--${name} takes no value.`);
      options[name] = true;
    } else {
      const value =
        attached ?? (OPTION.test(rest[0] ?? '') || rest[0] === '--' ? undefined : rest.shift());
      if (value === undefined) mistakes.push(`--${name} needs a value: --${name} ${spec.value}`);
      else options[name] = value;
    }
  }
  return { options, words, unknown, mistakes };
}

function fullName(typed: string): string {
  if (!typed.startsWith('--')) return SHORT.get(typed) ?? typed;
  const name = typed.slice(2);
  const meant = specOf(name) ? undefined : ABBREVIABLE.find((option) => option.startsWith(name));
  return meant ?? name;
}
