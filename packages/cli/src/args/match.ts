import { didYouMean, RouterError } from '@cli-router/core';
import { COMMANDS, GROUPS, subcommandsOf, type Command } from './commands.js';
import { GLOBAL_OPTIONS, type OptionName } from './options.js';
import type { SplitArguments } from './split.js';

/** The command that the first words name. With no word, it is the terminal UI. */
export function findCommand([first = 'tui', second]: readonly string[]): Command | undefined {
  const named = (name: string): Command | undefined =>
    COMMANDS.find((command) => command.name === name);
  if (second !== undefined && subcommandsOf(first).length > 0) return named(`${first} ${second}`);
  return first.includes(' ') ? undefined : named(first);
}

/** @throws {RouterError} unless the arguments are what the command takes. */
export function matchCommand(split: SplitArguments): {
  command: Command;
  operand: string | undefined;
} {
  const command = findCommand(split.words);
  if (!command) throw usage(unknownCommand(split.words), '');
  const refuse = (message: string): never => {
    throw usage(message, split.words.length > 0 ? `${command.name} ` : '');
  };

  const allowed = [...GLOBAL_OPTIONS, ...(command.options ?? [])];
  const flags = allowed.map((name) => `--${name}`);
  for (const typed of split.unknown) {
    const advice =
      command.operand === '[prompt]' ? " A prompt that starts with a dash goes after '--'." : '';
    refuse(`Unknown option ${typed}.${didYouMean(typed, flags) || advice}`);
  }
  for (const name of Object.keys(split.options) as OptionName[]) {
    if (!allowed.includes(name)) refuse(`'${command.name}' does not take --${name}.`);
  }
  for (const mistake of split.mistakes) refuse(mistake);

  const operands = split.words.slice(command.name.split(' ').length);
  const [operand] = operands;
  if (operand === undefined && command.operand?.startsWith('<'))
    refuse(`'${command.name}' needs ${command.operand}.`);
  if (operands.length > (command.operand ? 1 : 0)) {
    const advice = command.operand === '[prompt]' ? ' Put quotes around the prompt.' : '';
    refuse(`Too many arguments for '${command.name}'.${advice}`);
  }
  return { command, operand };
}

function unknownCommand([first = '', second]: readonly string[]): string {
  const choices = subcommandsOf(first).map(({ name }) => name.slice(first.length + 1));
  if (choices.length === 0) {
    return `Unknown command '${first}'.${didYouMean(first, [...COMMANDS.map(({ name }) => name), ...GROUPS.keys()])}`;
  }
  const problem = second === undefined ? 'needs a subcommand' : `has no subcommand '${second}'`;
  return `'${first}' ${problem}; it takes ${choices.join(', ')}.`;
}

function usage(message: string, topic: string): RouterError {
  return new RouterError('usage', `${message}\nSee 'cli-router ${topic}--help'.`);
}
