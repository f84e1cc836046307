import parser from 'yargs-parser';
import type { OptionTable } from './option.js';

const OPTION = /^--?[a-z][\w-]*(?==|$)/i;

/** A prompt is free text, so nothing in it may be read as a number, a path or a row of flags. */
const CONFIGURATION = {
  'boolean-negation': false,
  'camel-case-expansion': false,
  'dot-notation': false,
  'parse-numbers': false,
  'parse-positional-numbers': false,
  'populate--': true,
  'short-option-groups': false,
  'strip-aliased': true,
  'unknown-options-as-args': true,
};

export interface ParsedArguments {
  /** Each value of each option that was given. A flag has none. */
  readonly given: ReadonlyMap<string, readonly string[]>;
  readonly words: readonly string[];
  /** The options that do not exist, as typed. */
  readonly unknown: readonly string[];
  /** An option that lacks its value, or a flag that was given one. */
  readonly misused: string | undefined;
}

/** Has yargs tell options from words. They may stand before the command, so `table` holds them all. */
export function parseArguments(argv: readonly string[], table: OptionTable): ParsedArguments {
  const specs = Object.entries(table);
  const alias = aliasesOf(table);
  const settings = {
    configuration: CONFIGURATION,
    alias,
    // Without a count of 0, a flag would take a prompt of `true` for its value.
    narg: Object.fromEntries(specs.map(([name, { value }]) => [name, value ? 1 : 0])),
    // In place of yargs's sentence about an option, its name.
    __: (_sentence: string, typed: string) =>
      Object.keys(alias).find((name) => alias[name]?.includes(typed)) ?? typed,
  };
  const { argv: parsed, error } = parser.detailed([...argv], settings);
  const { _: loose, '--': quoted = [], ...options } = parsed;
  const given = new Map(
    Object.entries(options).map(([name, values]) => [
      name,
      [values].flat().filter((value) => typeof value === 'string'),
    ]),
  );
  // yargs takes whatever it does not know for a value or a word, a mistyped option too.
  const isNextOption = (text: string): boolean =>
    (text === '--' || OPTION.test(text)) && argv.includes(text);
  const words = loose.map(String);
  return {
    given,
    words: [...words.filter((word) => !OPTION.test(word)), ...quoted.map(String)],
    unknown: words.flatMap((word) => OPTION.exec(word) ?? []),
    misused: error?.message ?? [...given].find(([, values]) => values.some(isNextOption))?.[0],
  };
}

function aliasesOf(table: OptionTable): Record<string, string[]> {
  const aliases: Record<string, string[]> = {};
  const taken = new Set(Object.keys(table));
  for (const [name, { short, abbreviates }] of Object.entries(table)) {
    const starts = abbreviates ? Array.from(name, (_, end) => name.slice(0, end + 1)) : [];
    for (const alias of [short ?? [], starts].flat()) {
      if (!taken.has(alias)) (aliases[name] ??= []).push(alias);
      taken.add(alias);
    }
  }
  return aliases;
}
