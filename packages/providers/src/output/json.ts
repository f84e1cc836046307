/**
 * A parsed value of unknown shape, read by dotted path. The CLIs change their events between
 * releases, so a field that is missing or of another type is `undefined` rather than an error.
 */
export class Json {
  constructor(readonly value: unknown) {}

  /** Text that is not JSON gives a value with no fields. */
  static parse(text: string): Json {
    try {
      return new Json(JSON.parse(text));
    } catch {
      return new Json(undefined);
    }
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  at(path: string): Json {
    let value = this.value;
    for (const key of path.split('.')) value = isObject(value) ? value[key] : undefined;
    return new Json(value);
  }

  text(path: string): string | undefined {
    const { value } = this.at(path);
    return typeof value === 'string' ? value : undefined;
  }

  number(path: string): number | undefined {
    const { value } = this.at(path);
    return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
  }

  boolean(path: string): boolean | undefined {
    const { value } = this.at(path);
    return typeof value === 'boolean' ? value : undefined;
  }

  /** The fields of an object, each with its name. */
  entries(path: string): [string, Json][] {
    const { value } = this.at(path);
    return isObject(value) ? Object.entries(value).map(([key, item]) => [key, new Json(item)]) : [];
  }

  /** The items of a list, or the values of an object. */
  items(path: string): Json[] {
    return this.entries(path).map(([, item]) => item);
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
