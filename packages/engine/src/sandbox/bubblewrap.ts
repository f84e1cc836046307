import path from 'node:path';
import { ruleFor, type Layer, type ResolvedRule } from './policy.js';

/**
 * Two usual flags are left out. `--die-with-parent` would turn a SIGTERM into a SIGKILL for the
 * command, and `--new-session` would take it out of the process group that the supervisor ends.
 * The supervisor already gives each process a session with no terminal.
 */
const ISOLATION = ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL'];
const SYSTEM = ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'];

export interface BubblewrapOptions {
  readonly cwd: string;
  /** Root needs one capability in order to map itself into a sandbox inside this one. */
  readonly nestsAsRoot: boolean;
}

/** The arguments of `bwrap`, up to the command. `rules` has parents first. */
export function bubblewrapArguments(
  rules: readonly ResolvedRule[],
  { cwd, nestsAsRoot }: BubblewrapOptions,
): string[] {
  const mounts = mountsFor(rules.filter(({ kind }) => kind !== 'missing'));
  const hiddenFolders = mounts.filter(({ access, kind }) => access === 'hide' && kind === 'folder');
  return [
    ...ISOLATION,
    ...(nestsAsRoot ? ['--cap-add', 'CAP_SETFCAP'] : []),
    ...SYSTEM,
    ...mounts.flatMap(mountArguments),
    // These come last, because the mount points of deeper rules are made in them.
    ...hiddenFolders.flatMap((folder) => ['--remount-ro', folder.path]),
    ...['--chdir', cwd, '--'],
  ];
}

/** Each mount takes about a millisecond, so a rule that changes nothing gets none. */
function mountsFor(rules: readonly ResolvedRule[]): ResolvedRule[] {
  const mounts: ResolvedRule[] = [];
  for (const rule of rules) {
    const outer = ruleFor(mounts, rule.path);
    const inherited = outer?.access ?? 'read';
    // Nothing is in a private folder, not even the private folders under it.
    if (rule.access === (inherited === 'private' ? 'hide' : inherited)) continue;
    if (outer?.access === 'write') mounts.push(...pinsBetween(outer.path, rule.path));
    mounts.push(rule);
  }
  return mounts;
}

/** A mount point cannot be renamed. Unpinned, `.git` could be swapped for a copy with other hooks. */
function pinsBetween(top: string, file: string): ResolvedRule[] {
  const parent = path.posix.dirname(file);
  if (parent === top) return [];
  const pin = { path: parent, source: parent, access: 'write', kind: 'folder' } as const;
  return [...pinsBetween(top, parent), pin];
}

function mountArguments(rule: ResolvedRule): string[] {
  const { path: target, source, access, kind, standIn, layer } = rule;
  // The `-try` forms pass over a file that has gone since it was seen.
  if (access === 'read') return ['--ro-bind-try', source, target];
  if (access === 'write') {
    return [source.startsWith('/dev/') ? '--dev-bind-try' : '--bind-try', source, target];
  }
  if (access === 'overlay') return ['--overlay-src', source, ...overlayArguments(layer), target];
  if (standIn !== undefined) return ['--ro-bind', standIn, target];
  return kind === 'folder' ? ['--tmpfs', target] : ['--dev-bind', '/dev/null', target];
}

function overlayArguments(layer: Layer | undefined): string[] {
  if (!layer) return ['--tmp-overlay'];
  return layer.isWritable
    ? ['--overlay', `${layer.dir}/files`, `${layer.dir}/work`]
    : ['--overlay-src', `${layer.dir}/files`, '--tmp-overlay'];
}
