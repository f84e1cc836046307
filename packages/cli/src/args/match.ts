import { didYouMean, RouterError } from '@cli-router/core/internal';
import { operandLabel, type Command } from './command.js';
import { findCommand, type Found } from './find.js';
import { GLOBAL_OPTIONS, type GlobalOptions, type OptionSpec, type OptionTable } from './option.js';
import type { ParsedArguments } from './parse.js';

export interface Match {
  readonly command: Command;
  /** One for each that the command declares. */
  readonly operands: readonly (string | undefined)[];
  readonly options: GlobalOptions;
}

/** @throws {RouterError} unless the arguments are what the command takes. */
export function matchCommand(parsed: ParsedArguments): Match {
  const found = findCommand(parsed.words);
  if (typeof found === 'string') throw usage(found, '');
  const { command, name, rest } = found;
  const table: OptionTable = { ...GLOBAL_OPTIONS, ...command.options };
  const mistake = optionMistake(parsed, found, table) ?? operandMistake(found);
  if (mistake !== undefined) throw usage(mistake, parsed.words.length > 0 ? `${name} ` : '');

  const options = Object.entries(table).flatMap(([option, spec]) => {
    const texts = parsed.given.get(option);
    return texts ? [[option, valueOf(option, spec, texts)] as const] : [];
  });
  return { command, operands: placeOperands(command, rest), options: Object.fromEntries(options) };
}

function optionMistake(
  { unknown: [unknown], given, misused }: ParsedArguments,
  { command, name }: Found,
  table: OptionTable,
): string | undefined {
  if (unknown !== undefined) {
    const flags = Object.keys(table).map((option) => `--${option}`);
    const text = textOperand(command);
    const advice = text ? ` A ${text} that starts with a dash goes after '--'.` : '';
    return `Unknown option ${unknown}.${didYouMean(unknown, flags) || advice}`;
  }
  const foreign = [...given.keys(), misused ?? []].flat().find((option) => !table[option]);
  if (foreign !== undefined) return `'${name}' does not take --${foreign}.`;
  if (misused === undefined) return undefined;
  const value = table[misused]?.value;
  return `--${misused} ${value ? `needs a value: --${misused} ${value}` : 'takes no value.'}`;
}

function operandMistake({ command, name, rest }: Found): string | undefined {
  const { operands = [] } = command;
  const missing = operands.filter(({ optional }) => !optional).slice(rest.length);
  if (missing.length > 0) return `'${name}' needs ${missing.map(operandLabel).join(' ')}.`;
  if (rest.length <= operands.length) return undefined;
  const text = textOperand(command);
  return `Too many arguments for '${name}'.${text ? ` Put quotes around the ${text}.` : ''}`;
}

/** The required operands are served first, so the one word of `[id] <prompt>` is the prompt. */
function placeOperands({ operands = [] }: Command, words: readonly string[]): Match['operands'] {
  const left = [...words];
  let spare = words.length - operands.filter(({ optional }) => !optional).length;
  return operands.map(({ optional }) => (optional && spare-- <= 0 ? undefined : left.shift()));
}

function valueOf(name: string, spec: OptionSpec, texts: readonly string[]): unknown {
  const { value, kind, repeats } = spec;
  if (value === undefined) return true;
  const read = (text: string): unknown => {
    if (!kind) return text;
    const result = kind.parse(text);
    if (result !== undefined) return result;
    throw new RouterError('usage', `--${name} expects ${kind.expected}, not '${text}'.`);
  };
  if (repeats) return texts.map(read);
  if (!kind?.combine) return read(texts.at(-1) ?? '');
  return texts.map(read).reduce((earlier, later) => kind.combine?.(earlier, later));
}

function textOperand({ operands }: Command): string | undefined {
  return operands?.find(({ isText }) => isText)?.name;
}

function usage(message: string, topic: string): RouterError {
  return new RouterError('usage', `${message}\nSee 'cli-router ${topic}--help'.`);
}
