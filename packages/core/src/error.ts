export type ErrorCode =
  /** A config or plan file cannot be read, or breaks a rule. */
  | 'invalid_file'
  /** The config's `requires_cli_router` rules this release out. */
  | 'version_mismatch'
  /** An argument or option is wrong, or names something that does not exist. */
  | 'usage'
  /** A route needs a program that is not installed. */
  | 'not_installed'
  /** The work must be confined, and no sandbox works on this machine. */
  | 'no_sandbox'
  /** Another live run holds what this one needs. */
  | 'busy'
  /** Work was not handed over, because a check fails on it. */
  | 'check_failed'
  /** A record cannot be read or written. */
  | 'storage'
  | 'git';

/** Misuse, bad input or a broken machine. A stage that fails is a result, not an error. */
export class RouterError extends Error {
  override readonly name = 'RouterError';
  readonly code: ErrorCode;
  /** The config or plan file at fault, as an absolute path. */
  readonly source: string | undefined;

  constructor(
    code: ErrorCode,
    message: string,
    options: { readonly cause?: unknown; readonly source?: string } = {},
  ) {
    super(message, options);
    this.code = code;
    this.source = options.source;
  }
}

export function messageOf(error: unknown): string {
  return hasText(error, 'message') ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return hasText(error, 'code') ? error.code : undefined;
}

// Not `instanceof Error`, which is false for errors that come from another realm.
function hasText<Key extends string>(value: unknown, key: Key): value is Record<Key, string> {
  return typeof value === 'object' && value !== null && typeof Reflect.get(value, key) === 'string';
}

/** @throws {RouterError} if there is a warning and the caller asked for none. */
export function enforceStrict(strict: boolean | undefined, warnings: readonly string[]): void {
  if (!strict || warnings.length === 0) return;
  throw new RouterError('usage', [...warnings, 'With --strict, a warning is an error.'].join('\n'));
}
