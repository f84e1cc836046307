import yargs, { type Argv } from 'yargs';
import { COMMANDS, GROUPS, subcommandsOf, type Command } from './commands.js';
import { GLOBAL_OPTIONS, specOf, type OptionName } from './options.js';

/** Has yargs answer a request for help or completion, and returns what it would have printed. */
export async function consultManual(argv: readonly string[], columns: number): Promise<string> {
  const parser = yargs()
    .scriptName('cli-router')
    .locale('en')
    .wrap(Math.min(columns, 100))
    .usage('$0 [command]\n\nRun a workflow across AI coding CLIs, with fallback when one is down.')
    .version(false)
    .completion('completion', false);
  addOptions(parser, GLOBAL_OPTIONS, true);
  for (const name of new Set(COMMANDS.map((command) => command.name.split(' ')[0] ?? ''))) {
    const own = COMMANDS.find((command) => command.name === name);
    addCommand(parser, own ?? { name, summary: GROUPS.get(name) ?? '' });
  }
  let answer = '';
  await parser.parseAsync([...argv], {}, (_error, _parsed, output) => {
    answer = output;
  });
  return answer;
}

function addCommand(
  parser: Argv,
  { name, operand, summary, options = [] }: Omit<Command, 'load'>,
): void {
  const synopsis = [name.split(' ').at(-1), operand].filter(Boolean).join(' ');
  parser.command(synopsis, summary, (inner) => {
    addOptions(inner, options, false);
    for (const subcommand of subcommandsOf(name)) addCommand(inner, subcommand);
  });
}

function addOptions(parser: Argv, names: readonly OptionName[], global: boolean): void {
  for (const name of names) {
    const { describe, value } = specOf(name) ?? {};
    parser.option(name, { describe, type: value ? 'string' : 'boolean', global });
    if (global) parser.group(name, 'For every command:');
  }
}
