import { inspect } from 'node:util';
import { RouterError } from '../error.js';
import type { ValueKind } from './kinds.js';

export interface OptionSpec {
  /** For help and the manual, in ASCII. Help leaves out its Markdown links and backticks. */
  readonly describe: string;
  /** What its value is called, such as `PATH`; a flag has none. */
  readonly value?: string;
  /** Without one, the value is the text as typed. */
  readonly kind?: ValueKind<unknown>;
  /** Gives a list of every value. Otherwise the last one counts. */
  readonly repeats?: boolean;
  /** The letter that also stands for the option. */
  readonly short?: string;
  /** Any start of its name stands for it, as in the Python release. */
  readonly abbreviates?: boolean;
}

/** Options that the library and the CLI both take, by their names in the library. */
export type SharedOptions = Readonly<Record<string, OptionSpec & { readonly flag: string }>>;

type OneValue<Spec> = Spec extends { kind: ValueKind<infer Value> }
  ? Value
  : Spec extends { value: string }
    ? string
    : boolean;

/** What a caller gives for the options of a table. */
export type ValuesOf<Table> = {
  readonly [Name in keyof Table]?:
    | (Table[Name] extends { repeats: true }
        ? readonly OneValue<Table[Name]>[]
        : OneValue<Table[Name]>)
    | undefined;
};

/**
 * The values that are set for a table's options, and nothing else. `null` counts as unset.
 * @throws {RouterError} for a value that the option's flag would be refused for.
 */
export function readOptions<Table extends SharedOptions>(
  table: Table,
  given: ValuesOf<Table>,
): ValuesOf<Table> {
  const entries = Object.entries(table).flatMap(([name, spec]) => {
    const value: unknown = Reflect.get(given, name) ?? undefined;
    if (value === undefined) return [];
    const { accepts, expected } = ruleFor(spec);
    if (spec.repeats ? Array.isArray(value) && value.every(accepts) : accepts(value))
      return [[name, value]];
    const wanted = spec.repeats ? `a list, each item ${expected}` : expected;
    throw new RouterError('usage', `'${name}' must be ${wanted}, not ${inspect(value)}.`);
  });
  return Object.fromEntries(entries) as ValuesOf<Table>;
}

/** The options of a table once `later` ones are given over `earlier` ones. */
export function combineOptions<Table extends SharedOptions>(
  table: Table,
  earlier: ValuesOf<Table>,
  later: ValuesOf<Table>,
): ValuesOf<Table> {
  const entries = Object.entries(table).map(([name, { kind }]) => {
    const old: unknown = Reflect.get(earlier, name);
    const next: unknown = Reflect.get(later, name);
    return [name, old && next && kind?.combine ? kind.combine(old, next) : (next ?? old)];
  });
  return Object.fromEntries(entries) as ValuesOf<Table>;
}

function ruleFor({ kind, value }: OptionSpec): Pick<ValueKind<unknown>, 'accepts' | 'expected'> {
  if (kind) return { accepts: kind.accepts, expected: kind.expectedValue ?? kind.expected };
  return value === undefined
    ? { accepts: (given) => typeof given === 'boolean', expected: 'true or false' }
    : { accepts: (given) => typeof given === 'string', expected: 'text' };
}
