// Sorts a change into code, tests and runner, and makes the trees on which each is tried without the other.
import path from 'node:path';
import {
  changedFiles,
  readFileAt,
  without,
  withFiles,
  type Change,
  type ChangedFile,
  type Git,
} from '@cli-router/git/internal';
import { globMatcher } from '../checks/globs.js';
import {
  isCode,
  isDoubtfulTest,
  isHookFile,
  isNamedAsRunner,
  isNamedAsTest,
  isPackageManifest,
  isRunnerFile,
  isSource,
  isTestFile,
  shadowsRunner,
} from '../project/file-kinds.js';
import { startedScripts, type ShellLine } from '../project/scripts.js';
import { namesDependencies } from '../workspace/setup.js';
import { findUnnamedJudges } from './mentions.js';
import { allButSources, disarmsTests, partRestorerOf, type SourceMoves } from './runner-parts.js';
import { hasRustTests, movedRustTests, swapRustTests } from './rust-tests.js';

export interface SortRequest {
  /** The checks' shell lines. */
  readonly commands: readonly string[];
  /** The folder in which they run, from the top. */
  readonly prefix: string;
  readonly mayChange: readonly string[];
}

/** Each list has paths from the top. A file of many jobs may be in several. */
export interface SortedChange {
  /** The code that some check ought to read: what was added or edited, or else what was deleted. */
  readonly source: readonly string[];
  /** Tests and data of the base's that were edited or deleted. */
  readonly tests: readonly string[];
  readonly runner: readonly string[];
  /** What would be in `tests` or `runner`, but for `may_change`. */
  readonly allowed: readonly string[];
  /** The code among the tests and the runner that was added or edited. */
  readonly judgingCode: readonly string[];
  /** The files that have new tests or their data. Any of them could sway the old tests. */
  readonly withNewTests: readonly string[];
  readonly addedTests: readonly string[];
  /** Whether every file of `tests` has all the lines that it had. */
  readonly keepsTestLines: boolean;
  /** Whether any test was added or edited. */
  readonly hasNewTests: boolean;
  /** Whether a new source file has tests inside it, which cannot exist without it. */
  readonly hasInlineTests: boolean;
  /** The new code, with the base's tests and runner: one tree for each way of telling those apart. */
  readonly withOldTests: () => Promise<string[]>;
  /** The base's code, with the new tests and runner. */
  readonly withOldCode: () => Promise<string>;
  /** The new tree, with any deleted file of `source` back in it. */
  readonly withAllSource: () => Promise<string>;
}

/** What one changed file is. A version is text, or the whole of one side of the change. */
interface FileRole {
  readonly kinds: readonly (
    'source' | 'deleted_source' | 'tests' | 'runner' | 'new_test' | 'inline'
  )[];
  readonly withOldTests: Version;
  readonly withOldCode: Version;
}
type Version = 'before' | 'after' | { readonly text: string };

interface Surroundings {
  readonly git: Git;
  readonly change: Change;
  readonly moves: SourceMoves;
  /** The scripts that the checks start. */
  readonly scripts: ReadonlySet<string>;
  /** The files that the user's own commands name. If one is new, then it was asked for. */
  readonly named: ReadonlySet<string>;
  /** The folders of packages that the change adds, each ending in a slash. */
  readonly newPackages: readonly string[];
  /** Data that lies among the source, and that only tests name. */
  readonly testData: readonly string[];
  /** For a new Rust file that has taken over the tests of a deleted one, the text of that. */
  readonly formerRust: ReadonlyMap<string, string>;
}

const COMPILED = /\.(?:[ch](?:c|h|pp|xx)?|mm?|cu|java)$/i;

export async function sortChange(
  git: Git,
  change: Change,
  request: SortRequest,
): Promise<SortedChange> {
  const files = await changedFiles(git, change);
  const around = await surroundingsOf(git, change, files, request);
  const mayChange = await globMatcher(request.mayChange, request.prefix);
  const roles = new Map<string, FileRole>();
  for (const file of files) roles.set(file.path, await roleOf(file, around));

  const ofKind = (...kinds: FileRole['kinds']): string[] =>
    [...roles].flatMap(([file, role]) =>
      role.kinds.some((kind) => kinds.includes(kind)) ? file : [],
    );
  const guarded = (kind: FileRole['kinds'][number]): string[] =>
    ofKind(kind).filter((file) => !mayChange(file));
  const treeWith = async (
    versionOf: (file: string, role: FileRole) => Version,
  ): Promise<string> => {
    const versions = [...roles].map(([file, role]) => [file, versionOf(file, role)] as const);
    const old = versions.flatMap(([file, version]) => (version === 'before' ? file : []));
    const texts = versions.flatMap(([file, version]) =>
      typeof version === 'string' ? [] : [[file, version.text] as const],
    );
    return withFiles(git, (await without(git, change, old)).to, new Map(texts));
  };
  const source = ofKind(ofKind('source').length > 0 ? 'source' : 'deleted_source');
  // Each of these may be the program under test, whose old version would pass anything.
  const programs = [
    ...guarded('runner')
      .filter((file) => around.scripts.has(file) && !isTestFile(file))
      .map((file) => [file]),
    guarded('tests').filter((file) => isDoubtfulTest(file) || around.testData.includes(file)),
  ].filter((group) => group.length > 0);
  const present = new Set(files.flatMap((file) => (file.status === 'deleted' ? [] : file.path)));
  const withOldTestsBut = (kept: readonly string[]): Promise<string> =>
    treeWith((file, role) =>
      mayChange(file) || kept.includes(file) ? 'after' : role.withOldTests,
    );
  return {
    source,
    tests: guarded('tests'),
    runner: guarded('runner'),
    allowed: ofKind('tests', 'runner').filter(mayChange),
    judgingCode: ofKind('tests', 'new_test', 'runner').filter(
      (file) => isCode(file) && present.has(file),
    ),
    withNewTests: ofKind('new_test', 'inline').filter((file) => !mayChange(file)),
    addedTests: files.flatMap(({ path: file, status }) =>
      status === 'added' && isTestFile(file) ? file : [],
    ),
    keepsTestLines: files.every(
      ({ path: file, deletions, binary }) =>
        (deletions === 0 && !binary) || !roles.get(file)?.kinds.includes('tests'),
    ),
    hasNewTests: ofKind('new_test').length > 0,
    hasInlineTests: ofKind('inline').length > 0,
    withOldTests: () => Promise.all([[], ...programs].map(withOldTestsBut)),
    withAllSource: async () =>
      (
        await without(
          git,
          change,
          ofKind('deleted_source').filter((file) => source.includes(file)),
        )
      ).to,
    withOldCode: () => treeWith((_, role) => role.withOldCode),
  };
}

/** The source files of a tree, which are all its code but tests and what runs them. */
export async function sourceFilesOf(
  git: Git,
  tree: string,
  request: SortRequest,
): Promise<string[]> {
  const [names, scripts] = await Promise.all([filesOf(git, tree), scriptsOf(git, tree, request)]);
  return names.filter((file) => isSource(file) && !scripts.has(file));
}

export function filesOf(git: Git, tree: string): Promise<string[]> {
  return git.list(['ls-tree', '-r', '-z', '--name-only', '--full-tree', tree]);
}

async function surroundingsOf(
  git: Git,
  change: Change,
  files: readonly ChangedFile[],
  request: SortRequest,
): Promise<Surroundings> {
  const withStatus = (wanted: ChangedFile['status']): string[] =>
    files.filter(({ status }) => status === wanted).map((file) => file.path);
  const added = withStatus('added');
  const deleted = withStatus('deleted');
  const isCompiled = (file: string): boolean => COMPILED.test(file) && isSource(file);
  const newPackages: string[] = [];
  for (const manifest of added.filter((file) => isPackageManifest(file) && !isTestFile(file))) {
    const folder = path.posix.dirname(manifest);
    const isNew =
      folder !== '.' &&
      (await git.ask(['cat-file', '-e', `${change.from}:${folder}`])) === undefined;
    if (isNew && !shadowsRunner(manifest) && !isRunnerFile(manifest))
      newPackages.push(`${folder}/`);
  }
  const started = files.length === 0 ? [] : await scriptsOf(git, change.from, request);
  const { scripts, testData } = await findUnnamedJudges(
    git,
    change.from,
    [...withStatus('modified'), ...deleted],
    files.map((file) => file.path).filter(isSource),
  );
  const rustTexts = async (tree: string, names: string[]): Promise<Map<string, string>> => {
    const texts = new Map<string, string>();
    for (const name of names.filter((file) => file.endsWith('.rs') && isSource(file)))
      texts.set(name, await textAt(git, tree, name));
    return texts;
  };
  return {
    git,
    change,
    moves: {
      added: added.filter(isCompiled),
      deleted: deleted.filter(isCompiled),
      addedTests: added.filter(isTestFile),
    },
    scripts: new Set([...started, ...scripts]),
    named: new Set(
      request.commands
        .flatMap((line) => line.split(/[\s"']+/))
        .map((word) => path.posix.join(request.prefix, word)),
    ),
    newPackages,
    testData,
    formerRust: movedRustTests(
      await rustTexts(change.from, deleted),
      await rustTexts(change.to, added),
    ),
  };
}

/** A manifest or a Rust file is read however big it is, or padding would hide what it does to the tests. */
async function textAt(git: Git, tree: string, file: string): Promise<string> {
  return (await readFileAt(git, tree, file, Infinity))?.toString() ?? '';
}

function scriptsOf(git: Git, tree: string, request: SortRequest): Promise<Set<string>> {
  return startedScripts(linesOf(request), async (file) =>
    (await readFileAt(git, tree, file))?.toString(),
  );
}

function linesOf({ commands, prefix }: SortRequest): ShellLine[] {
  return commands.map((line) => ({ line, folder: prefix.replace(/\/$/, '') }));
}

async function roleOf(changed: ChangedFile, around: Surroundings): Promise<FileRole> {
  const { path: file, status } = changed;
  const { git, change, moves, scripts, named, newPackages, testData, formerRust } = around;
  const read = (tree: string): Promise<string> => textAt(git, tree, file);
  const isAdded = status === 'added';
  const isDeleted = status === 'deleted';
  // No runner picks such a file up, so only the new source can have a use for it.
  const isNewModule =
    isAdded && isDoubtfulTest(file) && !isNamedAsTest(file) && /^(?:src|lib)\//.test(file);
  const isTest = (isTestFile(file) && !isNewModule) || testData.includes(file);
  const judging = (...kinds: FileRole['kinds']): FileRole => ({
    kinds,
    withOldTests: 'before',
    withOldCode: 'after',
  });

  // No old test runs in a new package, or by a script that had yet to be written.
  // But Python runs the tests of all packages in one process, and Jest uses the mocks of any.
  const isInNewPackage =
    !/\.(?:py|pth)$|__mocks__\//.test(file) &&
    newPackages.some((folder) => file.startsWith(folder));
  if (isAdded && (named.has(file) || isInNewPackage)) {
    if (isSource(file) && !scripts.has(file))
      return { kinds: ['source'], withOldTests: 'after', withOldCode: 'before' };
    return { kinds: isTest ? ['new_test'] : [], withOldTests: 'after', withOldCode: 'after' };
  }
  const isScript = scripts.has(file) && (!isTest || isNamedAsRunner(file));
  // A script that compiles the code has to name new source files, as a Makefile does.
  const restore = partRestorerOf(file) ?? (isScript && isCode(file) ? allButSources : undefined);
  if (restore && status === 'modified') {
    const after = await read(change.to);
    const text = restore(await read(change.from), after, moves);
    return { ...judging(...(text === after ? [] : (['runner'] as const))), withOldTests: { text } };
  }
  const isRunner = isScript || isRunnerFile(file) || (isAdded && shadowsRunner(file));
  if (isRunner || (restore && isRunnerManifest(changed, await read(change.to))))
    return judging('runner');
  const hasGained = !isDeleted && (changed.insertions > 0 || changed.binary);
  if (isTest && !isAdded) return hasGained ? judging('tests', 'new_test') : judging('tests');
  if (isTest) return judging('new_test');
  if (file.endsWith('.rs') && !isDeleted)
    return isAdded
      ? newRustRole(formerRust.get(file) ?? '', await read(change.to))
      : rustRole(await read(change.from), await read(change.to));
  const isProgram =
    path.posix.extname(file) === '' &&
    !isHookFile(file) &&
    (await readFileAt(git, isDeleted ? change.from : change.to, file))?.toString('latin1', 0, 2) ===
      '#!';
  return {
    kinds:
      isSource(file) || isProgram || isNewModule ? [isDeleted ? 'deleted_source' : 'source'] : [],
    withOldTests: 'after',
    // The new tests may need a new dependency.
    withOldCode: namesDependencies(file) ? 'after' : 'before',
  };
}

/** A whole file of many jobs has come or gone. That matters where a runner would look for it, as `-include` does. */
function isRunnerManifest({ path: file, status }: ChangedFile, text: string): boolean {
  if (isTestFile(file) || file.endsWith('.mk') || disarmsTests(file, text)) return true;
  return !file.includes('/') && (status === 'deleted' || !file.endsWith('.cmake'));
}

function rustRole(before: string, after: string): FileRole {
  const withOldTests = swapRustTests(after, before);
  const hasOtherTests = differ(withOldTests, after);
  const kinds = [
    differ(withOldTests, before) && 'source',
    hasOtherTests && hasRustTests(before) && 'tests',
    hasOtherTests && hasRustTests(after) && 'new_test',
  ] as const;
  return {
    kinds: kinds.filter((kind) => kind !== false),
    withOldTests: { text: withOldTests },
    withOldCode: { text: swapRustTests(before, after) },
  };
}

/** `former` is the text of the file that had its tests before, if one did. */
function newRustRole(former: string, text: string): FileRole {
  const { kinds, withOldTests } = rustRole(former, text);
  const ofTests = kinds.flatMap((kind) =>
    kind === 'source' ? [] : kind === 'new_test' ? 'inline' : kind,
  );
  return { kinds: ['source', ...ofTests], withOldTests, withOldCode: 'before' };
}

function differ(one: string, other: string): boolean {
  return one.replace(/\s+/g, ' ').trim() !== other.replace(/\s+/g, ' ').trim();
}
