// A fact is declared once, as the function that folds it into the state. Its entry follows from that.
import type { Dated, Fact } from './journal.js';

/** A table of functions by the type of the fact that each one folds. */
type FactTable = Record<string, (...args: never[]) => unknown>;

/** The facts of a table whose functions take theirs as the parameter number `At`. */
export type FactsOf<Table extends FactTable, At extends number = 1> = {
  [Type in keyof Table]: { readonly type: Type } & Readonly<
    Parameters<Table[Type]>[At] extends infer Body extends object ? Body : unknown
  >;
}[keyof Table];

/** Makes the function that folds one entry. An entry that only a later release knows gives `undefined`. */
export function foldBy<State, Result>(
  table: Record<string, (state: State, fact: never, time: string) => Result>,
): (state: State, entry: Dated<Fact>) => Result | undefined {
  const folds = new Map(Object.entries(table));
  return (state, entry) => folds.get(entry.type)?.(state, entry as never, entry.time);
}
