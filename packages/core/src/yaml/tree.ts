export type Mapping = Record<string, unknown>;

/** The keys and indexes that lead from the top of a document to one of its values. */
export type KeyPath = readonly (string | number)[];

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
