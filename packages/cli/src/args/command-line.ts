import { RouterError } from '@cli-router/core/internal';
import { ALL_OPTIONS, ENTRIES } from '../declarations/index.js';
import { isGroup } from './command.js';

const OPTION = /^--?([a-z][\w-]*)(?:=(.*))?$/is;

/** No argument can hold a NUL, so it is safe as a mark. */
const TEXT_MARK = '\0';

/** A flag that means nothing. It stands for `--`, because yargs gives what follows a real `--` to no operand. */
export const NO_OPTION = 'nothing';

export const COMMAND_WORDS = new Set(
  ENTRIES.flatMap((entry) => [entry, ...(isGroup(entry) ? entry.subcommands : [])]).flatMap(
    ({ name, aliases = [] }) => [name, ...aliases],
  ),
);

/** The arguments, made ready for yargs. */
export interface CommandLine {
  readonly args: readonly string[];
  /** The options that were given, by their full names, each as it was typed. */
  readonly given: ReadonlyMap<string, string>;
}

export class UsageError extends RouterError {
  constructor(
    message: string,
    topic: string,
    /** The command that was meant, as far as the words say. */
    readonly command = topic,
  ) {
    super('usage', `${message}\nSee '${`cli-router ${topic}`.trim()} --help'.`);
  }
}

/**
 * Spells out each option, and marks all free text. Unmarked, yargs would take the prompt `- fix it`
 * for options and `help` for a request, and would strip the quotes from `"a" b`.
 */
export function readCommandLine(argv: readonly string[]): CommandLine {
  const given = new Map<string, string>();
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const args = argv.map((word, at) => {
    if (at === end) return `--${NO_OPTION}`;
    const [, typed, value] = (at < end ? OPTION.exec(word) : null) ?? [];
    if (typed === undefined) return COMMAND_WORDS.has(word) ? word : TEXT_MARK + word;
    const name = fullName(typed);
    given.set(name, word.replace(/=.*/s, ''));
    // The command refuses an unknown option. yargs would give it the next word for a value.
    if (!Object.hasOwn(ALL_OPTIONS, name)) return `--${NO_OPTION}`;
    return value === undefined ? `--${name}` : `--${name}=${TEXT_MARK}${value}`;
  });
  return { args, given };
}

/** A word that has been through yargs, as it was typed. */
export function asTyped(word: unknown): string {
  return String(word).replace(TEXT_MARK, '');
}

function fullName(typed: string): string {
  if (Object.hasOwn(ALL_OPTIONS, typed)) return typed;
  const options = Object.entries(ALL_OPTIONS);
  const [name = typed] =
    options.find(([, { short }]) => short === typed) ??
    options.find(([option, { abbreviates }]) => abbreviates && option.startsWith(typed)) ??
    [];
  return name;
}
