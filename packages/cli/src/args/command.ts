import type { Handler } from '../context.js';
import type { OptionTable } from './option.js';

interface Named {
  readonly name: string;
  readonly aliases?: readonly string[];
  /** For help and the manual, in ASCII. Help leaves out its Markdown links and backticks. */
  readonly summary: string;
}

export interface Operand {
  readonly name: string;
  readonly optional?: boolean;
  /** Free text, such as a prompt, which is easily typed without its quotes. */
  readonly isText?: boolean;
  /** The last operand may be given several times. */
  readonly isList?: boolean;
}

export interface Command<Table = unknown> extends Named {
  readonly operands?: readonly Operand[];
  readonly options?: Table & OptionTable;
  /** Each command's code is loaded only when it runs. */
  readonly load: () => Promise<Handler<NoInfer<Table>>>;
}

/** A word that is followed by one of its own commands, as in `runs show`. */
export interface Group extends Named {
  readonly subcommands: readonly Command[];
  /** The subcommand that the word alone stands for. */
  readonly byDefault?: string;
}

/** Commands that serve one purpose, and stand together in help and in the manual. */
export interface Section {
  readonly title: string;
  readonly commands: readonly (Command | Group)[];
}

/** Declares a command, and checks that its handler reads only the options that it declares. */
export function command<const Table extends OptionTable>(declaration: Command<Table>): Command {
  return declaration;
}

export function isGroup(entry: Command | Group): entry is Group {
  return 'subcommands' in entry;
}

export function operandLabel({ name, optional, isList }: Operand): string {
  const label = isList ? `${name}..` : name;
  return optional ? `[${label}]` : `<${label}>`;
}

/** Such as `resume [id]`. */
export function synopsis({ name, operands = [] }: Pick<Command, 'name' | 'operands'>): string {
  return [name, ...operands.map(operandLabel)].join(' ');
}
