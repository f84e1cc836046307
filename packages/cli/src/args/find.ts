import { didYouMean } from '@cli-router/core/internal';
import { ENTRIES } from '../declarations/index.js';
import { isGroup, type Command, type Group } from './command.js';

export interface Found {
  readonly command: Command;
  /** The words that named it, with an alias replaced by the name. */
  readonly name: string;
  readonly rest: readonly string[];
}

/** The command that the first words name, or why there is none. With no word, it is the TUI. */
export function findCommand([first = 'tui', ...rest]: readonly string[]): Found | string {
  const entry = named(ENTRIES, first);
  if (!entry) {
    const names = ENTRIES.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
    return `Unknown command '${first}'.${didYouMean(first, names)}`;
  }
  if (!isGroup(entry)) return { command: entry, name: entry.name, rest };

  const [second, ...operands] = rest;
  const command = named(entry.subcommands, second ?? entry.byDefault ?? '');
  if (!command) {
    const problem = second === undefined ? 'needs a subcommand' : `has no subcommand '${second}'`;
    return `'${first}' ${problem}; it takes ${entry.subcommands.map(({ name }) => name).join(', ')}.`;
  }
  const name = second === undefined ? entry.name : `${entry.name} ${command.name}`;
  return { command, name, rest: operands };
}

function named<Entry extends Command | Group>(
  entries: readonly Entry[],
  word: string,
): Entry | undefined {
  return entries.find(({ name, aliases }) => name === word || aliases?.includes(word));
}
