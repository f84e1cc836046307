import { didYouMean, type OptionSpec } from '@cli-router/core/internal';
import yargs, { type Arguments, type Argv } from 'yargs';
import { ALL_OPTIONS, ENTRIES } from '../declarations/index.js';
import { asTyped, NO_OPTION, UsageError, type CommandLine } from './command-line.js';
import { isGroup, operandLabel, synopsis, type Command, type Group } from './command.js';
import { GLOBAL_OPTIONS, type GlobalOptions, type OptionTable } from './option.js';

type Given = CommandLine['given'];

export interface Invocation {
  readonly command: Command;
  /** The words that named it, with an alias replaced by the name. */
  readonly name: string;
  /** The value of each operand that the command declares. */
  readonly operands: readonly (string | undefined)[];
  readonly options: GlobalOptions;
}

/**
 * Has yargs find the command, parse its arguments and call `run`.
 * @throws {UsageError} unless the arguments are what the command takes.
 */
export async function dispatch(
  { args, given }: CommandLine,
  run: (invocation: Invocation) => Promise<void>,
): Promise<void> {
  const addEntries = (parser: Argv, entries: readonly (Command | Group)[], group?: Group): void => {
    for (const entry of entries) {
      const name = group ? `${group.name} ${entry.name}` : entry.name;
      const words = [synopsis(entry), ...(entry.aliases ?? [])];
      if (isGroup(entry)) {
        parser.command(words, false, (inner) => addEntries(inner, entry.subcommands, entry));
      } else {
        parser.command(words, false, refusing(name, entry), (parsed) =>
          run(invocationOf(entry, name, parsed, given)),
        );
      }
    }
    const usual = entries.find(({ name }) => name === (group ? group.byDefault : 'tui'));
    parser.command('$0', false, refusing(group?.name ?? ''), (parsed) => {
      const word = parsed._.map(asTyped)[group ? 1 : 0];
      if (!usual || isGroup(usual) || word !== undefined) throw noSuchCommand(word, group);
      return run(invocationOf(usual, group?.name ?? usual.name, parsed, given));
    });
  };

  const parser = createParser();
  addEntries(parser, ENTRIES);
  await parser.parseAsync([...args]);
}

function createParser(): Argv {
  const counts = Object.entries(ALL_OPTIONS).map(
    ([name, { value }]) => [name, value ? 1 : 0] as const,
  );
  return (
    yargs()
      .locale('en')
      .help(false)
      .version(false)
      .parserConfiguration({ 'boolean-negation': false, 'camel-case-expansion': false })
      // An option may stand before its command, so yargs is told of every option from the start.
      .nargs({ ...Object.fromEntries(counts), [NO_OPTION]: 0 })
      .updateStrings({
        'Not enough arguments following: %s': '--%s needs a value.',
        'Argument unexpected for: %s': '--%s takes no value.',
      })
  );
}

/** A builder for yargs, which turns its complaints about a command's arguments into errors. */
function refusing(name: string, command?: Command): (parser: Argv) => Argv {
  return (parser) =>
    parser.fail((message: string | null, error) => {
      if (message === null) throw error;
      if (!message.startsWith('Not enough non-option')) throw new UsageError(message, name);
      const required = command?.operands?.filter(({ optional }) => !optional) ?? [];
      throw new UsageError(`'${name}' needs ${required.map(operandLabel).join(' ')}.`, name);
    });
}

function noSuchCommand(word: string | undefined, group: Group | undefined): UsageError {
  if (!group) {
    const names = ENTRIES.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
    const typed = word ?? '';
    return new UsageError(`Unknown command '${typed}'.${didYouMean(typed, names)}`, '', word);
  }
  const problem = word === undefined ? 'needs a subcommand' : `has no subcommand '${word}'`;
  const names = group.subcommands.map(({ name }) => name).join(', ');
  return new UsageError(`'${group.name}' ${problem}; it takes ${names}.`, group.name);
}

function invocationOf(command: Command, name: string, parsed: Arguments, given: Given): Invocation {
  const table: OptionTable = { ...GLOBAL_OPTIONS, ...command.options };
  const { operands = [] } = command;
  const text = operands.find(({ isText }) => isText)?.name;

  const options = [...given].map(([option, typed]) => {
    const spec = Object.hasOwn(table, option) ? table[option] : undefined;
    if (spec)
      return [option, valueOf(option, spec, [parsed[option]].flat().map(asTyped), name)] as const;
    if (Object.hasOwn(ALL_OPTIONS, option))
      throw new UsageError(`'${name}' does not take --${option}.`, name);
    const flags = Object.keys(table).map((known) => `--${known}`);
    const advice = text ? ` A ${text} that starts with a dash goes after '--'.` : '';
    throw new UsageError(`Unknown option ${typed}.${didYouMean(typed, flags) || advice}`, name);
  });
  if (parsed._.length > name.split(' ').length) {
    const advice = text ? ` Put quotes around the ${text}.` : '';
    throw new UsageError(`Too many arguments for '${name}'.${advice}`, name);
  }
  return {
    command,
    name,
    operands: operands.flatMap((operand) =>
      operand.name in parsed ? [parsed[operand.name]].flat().map(asTyped) : [undefined],
    ),
    options: Object.fromEntries(options),
  };
}

function valueOf(
  name: string,
  spec: OptionSpec,
  texts: readonly string[],
  command: string,
): unknown {
  const { value, kind, repeats } = spec;
  if (value === undefined) return true;
  const read = (text: string): unknown => {
    if (!kind) return text;
    const result = kind.parse(text);
    if (result !== undefined) return result;
    throw new UsageError(`--${name} expects ${kind.expected}, not '${text}'.`, command);
  };
  if (repeats) return texts.map(read);
  if (!kind?.combine) return read(texts.at(-1) ?? '');
  return texts.map(read).reduce((earlier, later) => kind.combine?.(earlier, later));
}
