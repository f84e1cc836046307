export const SANDBOX_MODES = ['auto', 'required', 'off'] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** What a config changes of the sandbox's usual limits. Paths are as written. */
export interface SandboxChanges {
  readonly write: readonly string[];
  readonly read: readonly string[];
  readonly hide: readonly string[];
  /** Names of variables, in which `*` stands for any text. */
  readonly environment: readonly string[];
}

export interface SandboxSettings extends SandboxChanges {
  readonly mode: SandboxMode;
}

export function readSandboxChanges(raw: Partial<SandboxChanges> = {}): SandboxChanges {
  const { write = [], read = [], hide = [], environment = [] } = raw;
  return { write, read, hide, environment };
}
