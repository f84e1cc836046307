import fs from 'node:fs';
import path from 'node:path';

/**
 * `private` is an empty, writable folder of the process's own, in place of the real one. `overlay` is
 * the real folder, in which what the process writes ends with it; ask `canOverlay` first.
 */
export type PathAccess = 'read' | 'write' | 'hide' | 'private' | 'overlay';

export interface PathRule {
  /** Absolute. A folder's rule covers all that is in it. */
  readonly path: string;
  readonly access: PathAccess;
  /** A file to show in place of a hidden one. Seatbelt has no mounts, and shows nothing. */
  readonly standIn?: string | undefined;
  readonly layer?: Layer | undefined;
}

/** Where the writes to an overlay are kept, so that a later process can be shown them. */
export interface Layer {
  /** Holds the folders `files` and `work`. */
  readonly dir: string;
  /** What this process writes goes there too. */
  readonly isWritable: boolean;
}

/** What a confined process may reach. A path under no rule is read-only, and the network is open. */
export interface SandboxPolicy {
  /** The rule with the deepest path decides, and of two for one path the later. */
  readonly rules: readonly PathRule[];
  /** The process sets up a sandbox of its own inside this one. */
  readonly nests?: boolean | undefined;
}

/** A rule as it applies to this machine's files. */
export interface ResolvedRule extends PathRule {
  /** The real path of what is shown at `path`. */
  readonly source: string;
  readonly kind: 'folder' | 'file' | 'missing';
}

/** Follows links, and gives one rule for each path, parents first. */
export function resolveRules(rules: readonly PathRule[]): ResolvedRule[] {
  const seen = new Map<string, Location>();
  const resolved = rules.map((rule) => ({ ...rule, ...locate(rule.path, seen) }));
  const real = resolved.map((rule) => ({ ...rule, path: rule.source }));
  // A link vanishes with the folder that holds it, as a Node version manager's does with /run.
  const lostLinks = resolved.filter(
    (rule) => rule.path !== rule.source && !isMasked(rule.access) && isMaskedAt(real, rule.path),
  );
  const byPath = new Map([...lostLinks, ...real].map((rule) => [rule.path, rule]));
  return [...byPath.values()].sort((a, b) => a.path.length - b.path.length);
}

/** The rule that decides about `file`. */
export function ruleFor<Rule extends PathRule>(
  rules: readonly Rule[],
  file: string,
): Rule | undefined {
  return rules
    .filter((rule) => isWithin(rule.path, file))
    .sort((a, b) => a.path.length - b.path.length)
    .at(-1);
}

/** Whether the real file is out of sight. */
export function isMasked(access: PathAccess | undefined): boolean {
  return access === 'hide' || access === 'private';
}

function isMaskedAt(rules: readonly PathRule[], file: string): boolean {
  return isMasked(ruleFor(rules, file)?.access);
}

function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder === '/' ? folder : `${folder}/`);
}

type Location = Pick<ResolvedRule, 'source' | 'kind'>;

/** Most paths are missing and share their parents, so `seen` spares most of the system calls. */
function locate(file: string, seen: Map<string, Location>): Location {
  const location = seen.get(file) ??
    locateExisting(file) ?? {
      source: path.join(locate(path.dirname(file), seen).source, path.basename(file)),
      kind: 'missing',
    };
  seen.set(file, location);
  return location;
}

function locateExisting(file: string): Location | undefined {
  try {
    const status = fs.statSync(file, { throwIfNoEntry: false });
    const kind = status?.isDirectory() ? 'folder' : 'file';
    return status && { source: fs.realpathSync.native(file), kind };
  } catch {
    // What this user cannot reach, the confined process cannot reach either.
    return undefined;
  }
}
