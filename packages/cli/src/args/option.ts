/** How the text after an option is read. */
export interface ValueKind<Value> {
  /** Completes "--name expects ...". */
  readonly expected: string;
  /** `undefined` if the text is no such value. */
  readonly parse: (text: string) => Value | undefined;
}

export interface OptionSpec {
  /** For help. ASCII only. */
  readonly describe: string;
  /** Markdown for docs/commands.md, where there is more to say than `describe`. */
  readonly manual?: string;
  /** What its value is called, such as `PATH`; a flag has none. */
  readonly value?: string;
  /** Without one, the value is the text as typed. */
  readonly kind?: ValueKind<unknown>;
  /** Gives a list of every value. Otherwise the last one counts. */
  readonly repeats?: boolean;
  /** One letter. */
  readonly short?: string;
  /** Any start of its name stands for it, as in the Python release. */
  readonly abbreviates?: boolean;
}

/** Options by their names, without the dashes. */
export type OptionTable = Readonly<Record<string, OptionSpec>>;

type OneValue<Spec> = Spec extends { kind: ValueKind<infer Value> }
  ? Value
  : Spec extends { value: string }
    ? string
    : boolean;

/** What a handler gets for the options of a table. */
export type ValuesOf<Table> = {
  readonly [Name in keyof Table]?: Table[Name] extends { repeats: true }
    ? readonly OneValue<Table[Name]>[]
    : OneValue<Table[Name]>;
};

export const GLOBAL_OPTIONS = {
  config: { value: 'PATH', abbreviates: true, describe: 'Use this config file' },
  json: {
    abbreviates: true,
    describe: 'Print one JSON object',
    manual: 'Print exactly one [JSON object](records.md#the-receipt) on stdout, for errors too',
  },
  strict: {
    describe: 'Treat every warning as an error',
    manual: 'Refuse to start if there is any warning',
  },
  quiet: { short: 'q', describe: 'Show no progress' },
  version: {
    abbreviates: true,
    describe: 'Show the version',
    manual: 'Show the version, without reading the config',
  },
  help: {
    short: 'h',
    abbreviates: true,
    describe: 'Show help',
    manual: 'Show help, without reading the config',
  },
} as const satisfies OptionTable;

export type GlobalOptions = ValuesOf<typeof GLOBAL_OPTIONS>;
