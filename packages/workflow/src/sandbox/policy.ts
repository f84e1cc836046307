// What one confined process may write and read.
import fs from 'node:fs';
import path from 'node:path';
import {
  resolvePath,
  type Access,
  type Place,
  type SandboxChanges,
  type Tool,
} from '@cli-router/core/internal';
import {
  findProgram,
  ruleFor,
  type PathAccess,
  type PathRule,
  type ProcessRequest,
  type SandboxPolicy,
} from '@cli-router/engine/internal';
import { footprintOf, providers, type Footprint } from '@cli-router/providers/internal';
import { listProjects } from '@cli-router/store/internal';
import { providerOf } from '../prepare/launch.js';
import type { SandboxHost } from './choose.js';
import {
  credentialPaths,
  holdsLogin,
  readOrEmpty,
  REGISTRY_VARIABLES,
  registryPaths,
  settingsWithLogins,
} from './credentials.js';
import {
  confineEnvironment,
  matchesAny,
  variablesInNpmSettings,
  type ConfinedEnvironment,
} from './environment.js';
import { copyWithoutLogins, openPackageCache } from './package-cache.js';

/** What makes git run a program, use another repository's settings, or hide a part of a change. */
const GIT_SETTINGS = [
  'hooks',
  'config',
  'config.worktree',
  'commondir',
  'info/exclude',
  'info/attributes',
];
const CONFIG_NAMES = ['cli-router.yaml', '.cli-router.yaml'];
/** What a system keeps under /run that ordinary programs need. */
const SYSTEM_FILES = ['/etc/resolv.conf', '/run/current-system', '/run/opengl-driver'];
/** Each names a toolchain, whose programs need more than their folder on the PATH. */
const TOOLCHAINS = ['VIRTUAL_ENV', 'CONDA_PREFIX', 'JAVA_HOME', 'GOROOT'];
const RECORDS = '.cli-router';
const SERVER_FILE = 'server.json';

const loginPathsByHost = new WeakMap<SandboxHost, readonly string[]>();

/** What a process is to the router, and where it works. */
export interface Role {
  readonly host: SandboxHost;
  /** `undefined` for a check, a setup or a hook. */
  readonly tool: Tool | undefined;
  readonly isSetup: boolean;
  readonly access: Access;
  /** The top of the user's checkout, and its git folder. */
  readonly checkout: { readonly dir: string; readonly gitDir: string | undefined };
  /** `undefined` if it works in the checkout. */
  readonly worktree: string | undefined;
  /** Its worktree is one for checks, in which no agent works. */
  readonly isClean: boolean;
  /** It sets up or checks files that no change is in. */
  readonly isBaseline?: boolean | undefined;
  /** A folder of the router's that is this process's alone. */
  readonly privateFolder: string | undefined;
}

/** A process that is about to start. */
interface Subject extends Role, Place {
  readonly command: readonly string[];
}

export interface Limits extends ConfinedEnvironment {
  readonly policy: SandboxPolicy;
  /** Settings that lie in a writable folder, and must not appear or be replaced. */
  readonly guarded: readonly string[];
  readonly cacheDir: string;
}

/** Also makes the folders that the process needs, and could not make from inside. */
export function limitsFor(role: Role, { cwd, env, command }: ProcessRequest): Limits {
  const subject = { ...role, checkout: withGitDir(role.checkout), cwd, env, command };
  const { host, tool, checkout, isSetup, isClean } = subject;
  const footprint = tool ? locateFootprint(tool, subject) : notifierFootprint(subject);
  if (footprint) prepareState(footprint);
  const cache = openPackageCache(checkout.dir, host, { isClean });
  const changes = [host.config.defaults.sandbox, ...(tool ? [tool.sandbox] : [])];

  const masks = [
    ...rules('private', temporaryFolders(subject)),
    ...rules('hide', hiddenPaths(subject)),
    ...settingsWithLogins(host, { ofRegistries: !isSetup }).map((file): PathRule => ({
      path: file,
      access: 'hide',
      standIn: copyWithoutLogins(file, checkout.dir, host),
    })),
  ];
  const settings = [...(footprint?.settings ?? []), ...checkoutSettings(subject)];
  const usual = [
    ...masks,
    ...rules('read', stillNeeded(subject, masks)),
    ...rules('read', [...(footprint?.ownFiles ?? []), ...(footprint?.reads ?? [])]),
    ...rules('write', [...(footprint?.state ?? []), ...(footprint?.writes ?? [])]),
    ...rules('write', [cache.dir, subject.privateFolder ?? []].flat()),
    ...rules(subject.access === 'edit' ? 'write' : 'read', workFolders(subject)),
    ...rules('private', footprint?.scripts ?? []),
    ...rules('read', settings),
    ...recordRules(subject),
  ];
  const all = [...usual, ...changes.flatMap((each) => usersRules(each, host))];

  // Seatbelt shows no stand-in, but npm can be told where it is.
  const npm_config_userconfig = ruleFor(all, resolvePath('~/.npmrc', host))?.standIn;
  const redirects = { ...cache.variables, ...(npm_config_userconfig && { npm_config_userconfig }) };
  const kept = [
    ...changes.flatMap(({ environment }) => environment),
    ...Object.keys(tool?.environment.set ?? {}),
  ];
  const inNpmSettings = variablesInNpmSettings(checkout.dir, host);
  const needed = [
    ...(tool?.environment.mode === 'allowlist' ? tool.environment.allowlist : []),
    ...(footprint?.variables ?? []),
    ...(isSetup ? [...REGISTRY_VARIABLES, ...inNpmSettings] : []),
  ];
  return {
    policy: { rules: all, nests: footprint?.hasSandbox },
    ...confineEnvironment(env, { kept, needed, redirects, inNpmSettings }),
    guarded: settings.filter((file) => ruleFor(all, file)?.access !== 'write'),
    cacheDir: cache.dir,
  };
}

/** A run that does not use git itself may still stand in a repository. */
function withGitDir({ dir, gitDir }: Role['checkout']): Role['checkout'] {
  const dotGit = path.join(dir, '.git');
  return { dir, gitDir: gitDir ?? (fs.existsSync(path.join(dotGit, 'HEAD')) ? dotGit : undefined) };
}

function rules(access: PathAccess, paths: readonly string[]): PathRule[] {
  return paths.map((file) => ({ path: file, access }));
}

/** A relative path is from the folder in which the router was started. */
function usersRules({ read, write, hide }: SandboxChanges, place: Place): PathRule[] {
  const located = (files: readonly string[]): string[] =>
    files.map((file) => resolvePath(file, place));
  return [
    ...rules('read', located(read)),
    ...rules('write', located(write)),
    ...rules('hide', located(hide)),
  ];
}

function temporaryFolders({ env }: Place): string[] {
  const named = [env.TMPDIR, env.XDG_RUNTIME_DIR].flatMap((folder) =>
    folder && path.isAbsolute(folder) ? path.resolve(folder) : [],
  );
  return ['/tmp', '/var/tmp', ...named];
}

function hiddenPaths(subject: Subject): string[] {
  const { host, checkout, worktree, isSetup } = subject;
  // A CI system leaves its token there. Git needs the file only in the checkout.
  const gitConfig = worktree && checkout.gitDir && path.join(checkout.gitDir, 'config');
  return [
    ...loginPaths(host),
    ...(isSetup ? [] : registryPaths(host)),
    ...recordsOfOtherProjects(subject),
    ...(gitConfig && holdsLogin(readOrEmpty(gitConfig)) ? [gitConfig] : []),
  ];
}

/** Where the user's credentials and every agent's login would be. No file is read, so the answer lasts. */
function loginPaths(host: SandboxHost): readonly string[] {
  const known = loginPathsByHost.get(host);
  if (known) return known;
  const read = (): string => '';
  const accounts = [
    ...Object.values(providers).map(({ name }) => footprintOf(name, { env: host.env, read })),
    ...[...host.config.tools.values()].map((tool) =>
      footprintOf(providerOf(tool)?.name, { env: { ...host.env, ...tool.environment.set }, read }),
    ),
  ];
  const logins = accounts.flatMap(({ state, ownFiles = [] }) => [...state, ...ownFiles]);
  const located = logins.map((file) => resolvePath(file, host));
  const paths = [...new Set([...credentialPaths(host), ...located])];
  loginPathsByHost.set(host, paths);
  return paths;
}

/** Another project's server would take tasks from whoever can read its token. */
function recordsOfOtherProjects(subject: Subject): string[] {
  const { host } = subject;
  const own = recordFolders(subject);
  const shared = resolvePath(`~/${RECORDS}`, host);
  const topOf = (dir: string): string | undefined => {
    if (fs.existsSync(path.join(dir, '.git'))) return dir;
    return dir === path.dirname(dir) ? undefined : topOf(path.dirname(dir));
  };
  return listProjects(host)
    .map(({ cwd }) => path.join(topOf(cwd) ?? cwd, RECORDS))
    .filter((folder) => !own.includes(folder))
    .map((folder) => (folder === shared ? path.join(folder, SERVER_FILE) : folder));
}

/** The project's own records are read-only, and the server's token among them is hidden. */
function recordRules(subject: Subject): PathRule[] {
  return recordFolders(subject).flatMap((folder) => {
    if (process.platform !== 'linux') return rules('hide', [path.join(folder, SERVER_FILE)]);
    // A server may start while the process runs, and a mount cannot cover a file that is yet to come.
    const others = fs.readdirSync(folder).filter((name) => !name.startsWith(SERVER_FILE));
    const shown = others.map((name) => path.join(folder, name));
    return [...rules('hide', [folder]), ...rules('read', shown)];
  });
}

function recordFolders({ host, checkout }: Subject): string[] {
  return [...new Set([checkout.dir, host.cwd])]
    .map((folder) => path.join(folder, RECORDS))
    .filter((folder) => fs.existsSync(folder));
}

/** What must stay in sight even if it lies in a masked folder, as a project in /tmp does. */
function stillNeeded(subject: Subject, masks: readonly PathRule[]): string[] {
  const { host, checkout, env, command } = subject;
  const file = findProgram(command[0] ?? '', subject);
  const needed = [
    ...[resolvePath('~', host), checkout.dir, checkout.gitDir ?? [], subject.cwd].flat(),
    ...(env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder)),
    ...(file === undefined ? [] : [file, installationOf(fs.realpathSync(file))]),
    ...TOOLCHAINS.flatMap((name) => env[name] ?? []),
    ...SYSTEM_FILES,
  ];
  const masked = [...new Set(needed)]
    .filter((each) => fs.existsSync(each))
    .flatMap((each) => [path.resolve(each), fs.realpathSync(each)])
    .filter((each) => ![undefined, each].includes(ruleFor(masks, each)?.path));
  return [...new Set(masked)];
}

/** A program that npm installed needs the packages around it. */
function installationOf(file: string): string {
  return /^.*?\/node_modules(?=\/)/.exec(file)?.[0] ?? file;
}

function workFolders({ host, checkout, worktree, cwd }: Subject): string[] {
  if (worktree) return [worktree];
  // A repository of dotfiles does not make all of the home folder a project.
  const home = resolvePath('~', host);
  const isHome = fs.existsSync(home) && checkout.dir === fs.realpathSync(home);
  // A tool's own `cwd` may lie outside the project.
  return isHome ? [cwd] : [checkout.dir, cwd, checkout.gitDir ?? []].flat();
}

/** What in the checkout decides what git and the router run, and what the router has recorded. */
function checkoutSettings(subject: Subject): string[] {
  const { host, checkout, worktree } = subject;
  if (worktree) return [];
  const { dir, gitDir } = checkout;
  const { layers, defaults } = host.config;
  const dotGit = path.join(dir, '.git');
  return [
    ...(gitDir === undefined ? [] : gitSettings(gitDir)),
    // In a linked worktree of the user's, this is a file that names the repository.
    ...(gitDir !== dotGit && fs.existsSync(dotGit) ? [dotGit] : []),
    ...[...new Set([dir, host.cwd])].flatMap((top) =>
      CONFIG_NAMES.map((name) => path.join(top, name)),
    ),
    ...layers.map(({ source }) => source).filter((source) => path.isAbsolute(source)),
    ...recordFolders(subject),
    ...[resolvePath(defaults.runDir, host)].filter(fs.existsSync),
  ];
}

/** Each submodule and each linked worktree has settings of its own. */
function gitSettings(gitDir: string): string[] {
  const inner = (folder: string): string[] => {
    if (fs.existsSync(path.join(folder, 'HEAD'))) return gitSettings(folder);
    if (!fs.existsSync(folder)) return [];
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    return entries.flatMap((entry) =>
      entry.isDirectory() ? inner(path.join(folder, entry.name)) : [],
    );
  };
  return [
    ...GIT_SETTINGS.map((name) => path.join(gitDir, name)),
    ...['modules', 'worktrees'].flatMap((name) => inner(path.join(gitDir, name))),
  ];
}

/** The footprint of a tool's provider, with absolute paths. */
function locateFootprint(tool: Tool, { host, cwd, env }: Subject): Footprint {
  // An allowlist may leave a tool with no HOME, and it then asks the system.
  const place = { cwd, env: { HOME: host.env.HOME, ...env } };
  const locate = (file: string): string => resolvePath(file, place);
  const read = (file: string): string => readOrEmpty(locate(file));
  const footprint = footprintOf(providerOf(tool)?.name, { env, read });
  const { state, ownFiles = [], settings = [], scripts = [], reads = [], writes = [] } = footprint;
  const firstStart = Object.entries(footprint.firstStart ?? {});
  // A variable that it keeps may name a file of credentials.
  const isKept = matchesAny(footprint.variables);
  const named = Object.entries(env).flatMap(([name, value = '']) =>
    path.isAbsolute(value) && isKept(name) ? value : [],
  );
  return {
    ...footprint,
    state: state.map(locate),
    ownFiles: ownFiles.map(locate),
    settings: settings.map(locate),
    scripts: scripts.map(locate),
    reads: [...reads.map(locate), ...named],
    writes: writes.map(locate),
    firstStart: Object.fromEntries(firstStart.map(([file, text]) => [locate(file), text])),
  };
}

/** An `on_finish` that starts with `notify-send` gets back the desktop's bus, which is all that it is for. */
function notifierFootprint({ host, command, env }: Subject): Footprint | undefined {
  const line = host.config.defaults.onFinish ?? '';
  if (command.at(-1) !== line || !/^\s*notify-send\s/.test(line)) return undefined;
  const socket =
    /(?<=path=)[^,;]+/.exec(env.DBUS_SESSION_BUS_ADDRESS ?? '')?.[0] ??
    `${env.XDG_RUNTIME_DIR ?? '/run'}/bus`;
  return { state: [], reads: [socket], variables: ['DBUS_SESSION_BUS_ADDRESS'] };
}

function prepareState({ state, scripts = [], firstStart = {} }: Footprint): void {
  try {
    for (const folder of [...state, ...scripts])
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const [file, text] of Object.entries(firstStart)) {
      if (fs.existsSync(file)) continue;
      fs.mkdirSync(text === null ? file : path.dirname(file), { recursive: true });
      if (text !== null) fs.writeFileSync(file, text, { flag: 'wx', mode: 0o600 });
    }
  } catch {
    // The agent could not have made these either, and says so itself if it needs them.
  }
}
