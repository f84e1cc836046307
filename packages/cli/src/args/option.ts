import type { OptionSpec, SharedOptions, ValuesOf } from '@cli-router/core/internal';

/** Options by their names, without the dashes. */
export type OptionTable = Readonly<Record<string, OptionSpec>>;

type FlagsOf<Table extends SharedOptions> = {
  readonly [Name in keyof Table as Table[Name]['flag']]: Table[Name];
};

/** The flags for options that the library declares. */
export function flagsOf<Table extends SharedOptions>(table: Table): FlagsOf<Table> {
  const flags = Object.values(table).map((spec) => [spec.flag, spec]);
  return Object.fromEntries(flags) as FlagsOf<Table>;
}

/** What was typed for those flags, as the library takes it. */
export function optionsOf<Table extends SharedOptions>(
  table: Table,
  typed: ValuesOf<FlagsOf<Table>>,
): ValuesOf<Table> {
  const values = Object.entries(table).map(([name, { flag }]) => [name, Reflect.get(typed, flag)]);
  return Object.fromEntries(values) as ValuesOf<Table>;
}

export const GLOBAL_OPTIONS = {
  config: { value: 'PATH', abbreviates: true, describe: 'Use this config file' },
  json: { abbreviates: true, describe: 'Print one [JSON object](#the-receipt), for errors too' },
  strict: { describe: 'Treat every warning as an error' },
  quiet: { short: 'q', describe: 'Show no progress' },
  version: { abbreviates: true, describe: 'Show the version' },
  help: { short: 'h', abbreviates: true, describe: 'Show help' },
} as const satisfies OptionTable;

export type GlobalOptions = ValuesOf<typeof GLOBAL_OPTIONS>;
