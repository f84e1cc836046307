import yargs, { type Argv } from 'yargs';
import { ENTRIES, FIRST_COMMANDS, SECTIONS } from '../declarations/index.js';
import { COMMAND_WORDS, type CommandLine } from './command-line.js';
import { isGroup, synopsis, type Command, type Group, type Section } from './command.js';
import { GLOBAL_OPTIONS, type OptionTable } from './option.js';
import { outputOf } from './yargs-output.js';

declare module 'yargs' {
  /** The published types of yargs lack this method. */
  interface Argv {
    usageConfiguration(settings: { 'hide-types': boolean }): this;
  }
}

/** The help for the command that the arguments name; without one, an overview of them all. */
export async function helpText({ args }: CommandLine, columns: number): Promise<string> {
  const words = args.filter((word) => COMMAND_WORDS.has(word));
  const [first = ''] = words;
  const isKnown = ENTRIES.some(({ name, aliases }) => name === first || aliases?.includes(first));
  const parser = createParser().wrap(Math.min(columns, 100));
  if (isKnown) return outputOf(addEntries(parser, ENTRIES), [...words.slice(0, 2), '--help']);
  return `${overview()}\n\n${await outputOf(parser, ['--help'])}`;
}

/** The answer to a request that the completion script makes. */
export function completionText(argv: readonly string[]): Promise<string> {
  return outputOf(addEntries(createParser().completion('completion', false), ENTRIES), argv);
}

function createParser(): Argv {
  const parser = yargs()
    .scriptName('cli-router')
    .locale('en')
    .version(false)
    .usageConfiguration({ 'hide-types': true });
  return addOptions(parser, GLOBAL_OPTIONS, true);
}

function addEntries(parser: Argv, entries: readonly (Command | Group)[]): Argv {
  for (const entry of entries) {
    parser.command(
      [synopsis(entry), ...(entry.aliases ?? [])],
      unmarked(entry.summary),
      (inner) => {
        if (!isGroup(entry)) return addOptions(inner, entry.options ?? {}, false);
        const usual = entry.subcommands.find(({ name }) => name === entry.byDefault);
        return addEntries(addOptions(inner, usual?.options ?? {}, false), entry.subcommands);
      },
    );
  }
  return parser;
}

function addOptions(parser: Argv, table: OptionTable, global: boolean): Argv {
  for (const [name, { describe, value, short, repeats }] of Object.entries(table)) {
    parser.option(name, {
      type: value ? 'string' : 'boolean',
      describe: `${value ? `${value}: ` : ''}${unmarked(describe)}${repeats ? '; may repeat' : ''}`,
      alias: short,
      global,
      group: global ? 'For every command:' : 'Options:',
    });
  }
  return parser;
}

/** yargs can group options but not commands, so this part is ours. */
function overview(): string {
  const first = FIRST_COMMANDS.flatMap((name) => ENTRIES.filter((entry) => entry.name === name));
  const others = SECTIONS.map(({ title, commands }) => ({
    title,
    commands: commands.filter((entry) => !first.includes(entry)),
  }));
  const width = Math.max(...ENTRIES.map((entry) => synopsis(entry).length));
  const section = ({ title, commands }: Section): string[] => [
    '',
    `${title}:`,
    ...commands.map((entry) => `  ${synopsis(entry).padEnd(width)}  ${unmarked(entry.summary)}`),
  ];
  return [
    'cli-router [command]',
    '',
    'Run a workflow across AI coding CLIs, with fallback when one is down.',
    ...[{ title: 'Start here', commands: first }, ...others]
      .filter(({ commands }) => commands.length > 0)
      .flatMap(section),
    '',
    "For a command's own options: cli-router COMMAND --help",
  ].join('\n');
}

function unmarked(markdown: string): string {
  return markdown.replace(/\[(.+?)\]\(.+?\)/g, '$1').replaceAll('`', '');
}
