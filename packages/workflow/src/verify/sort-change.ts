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
import { namesDependencies } from '../workspace/setup.js';
import { checkScripts, type ShellLine } from './check-scripts.js';
import {
  isCode,
  isData,
  isHookFile,
  isNamedAsRunner,
  isNamedAsTest,
  isPackageManifest,
  isRunnerFile,
  isTestFile,
  shadowsRunner,
} from './file-kinds.js';
import { allButSources, partRestorerOf, type SourceMoves } from './runner-parts.js';
import { hasRustTests, swapRustTests } from './rust-tests.js';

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
  /** New test files that could sway the old tests, by running in the same process. */
  readonly meddlers: readonly string[];
  readonly addedTests: readonly string[];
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
    'source' | 'deleted_source' | 'tests' | 'runner' | 'meddler' | 'new_test' | 'inline'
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
}

/** Signs that a test does more than test: it patches something, ends the process, writes a file or sets up every test. */
const MEDDLING = [
  /^\s*(?!self\b|this\b)[\w.]+(?:\.\w+|\[[^\]\n]+\]) *=[^=]|[)\]]\.\w+ *=[^=]|[>{:;] *(?!self\b|this\b)\w+\.\w+ *=[^=]/m,
  /\b(?:setattr|patch|__dict__|sys\.modules|require\.cache|Object\.assign|defineProperty|mock\.method|class_eval|eval|exec)\b/,
  /\b(?:_?exit|atexit|execv\w*|kill)\b/,
  /\b(?:write|writeFile\w*|write_(?:text|bytes)|unlink\w*|rmSync|shutil)\b/,
  /\b(?:autouse|pytest_\w+|load_tests|TestMain|func init|constructor)\b|^(?:module|class) [A-Z][\w:]*$/m,
];

/** Each data file costs one search of the base. */
const MOST_SEARCHED = 20;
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
  // A script that a check starts may be the program under test, whose old version would pass anything.
  const scripts = [...around.scripts].filter(
    (file) => guarded('runner').includes(file) && !isTestFile(file),
  );
  const isOnlyScripts =
    guarded('tests').length === 0 && guarded('runner').length === scripts.length;
  const programs = scripts.slice(isOnlyScripts ? 1 : 0);
  const withOldTestsBut = (kept: readonly string[]): Promise<string> =>
    treeWith((file, role) =>
      mayChange(file) || kept.includes(file) ? 'after' : role.withOldTests,
    );
  return {
    source,
    tests: guarded('tests'),
    runner: guarded('runner'),
    allowed: ofKind('tests', 'runner').filter(mayChange),
    meddlers: guarded('meddler'),
    addedTests: files.flatMap(({ path: file, status }) =>
      status === 'added' && isTestFile(file) ? file : [],
    ),
    hasNewTests: ofKind('new_test').length > 0,
    hasInlineTests: ofKind('inline').length > 0,
    withOldTests: () =>
      Promise.all([[], ...(programs.length > 0 ? [programs] : [])].map(withOldTestsBut)),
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
  const [names, scripts] = await Promise.all([
    git.list(['ls-tree', '-r', '-z', '--name-only', '--full-tree', tree]),
    scriptsOf(git, tree, request),
  ]);
  return names.filter((file) => isSource(file) && !scripts.has(file));
}

function isSource(file: string): boolean {
  return isCode(file) && !isTestFile(file) && !isRunnerFile(file) && !isHookFile(file);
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
  const isCompiled = (file: string): boolean => COMPILED.test(file) && isSource(file);
  const newPackages: string[] = [];
  for (const manifest of added.filter((file) => isPackageManifest(file) && !isTestFile(file))) {
    const folder = path.posix.dirname(manifest);
    const isNew =
      folder !== '.' &&
      (await git.ask(['cat-file', '-e', `${change.from}:${folder}`])) === undefined;
    if (isNew && !shadowsRunner(manifest)) newPackages.push(`${folder}/`);
  }
  return {
    git,
    change,
    moves: {
      added: added.filter(isCompiled),
      deleted: withStatus('deleted').filter(isCompiled),
      addedTests: added.filter(isTestFile),
    },
    scripts: files.length === 0 ? new Set() : await scriptsOf(git, change.from, request),
    named: new Set(
      request.commands
        .flatMap((line) => line.split(/[\s"']+/))
        .map((word) => path.posix.join(request.prefix, word)),
    ),
    newPackages,
    // With no change to the code, such a file is the very thing that the tests are about.
    testData: files.some((file) => isSource(file.path))
      ? await namedOnlyByTests(git, change, withStatus('modified'))
      : [],
  };
}

async function namedOnlyByTests(
  git: Git,
  { from }: Change,
  files: readonly string[],
): Promise<string[]> {
  const candidates = files.filter(
    (file) =>
      isData(file) && !isTestFile(file) && !namesDependencies(file) && !partRestorerOf(file),
  );
  const found: string[] = [];
  for (const file of candidates.slice(0, MOST_SEARCHED)) {
    const args = ['grep', '-z', '-l', '-I', '-F', '-e', path.posix.basename(file), from, '--'];
    const naming = (await git.list(args, { accept: [1] })).map((name) =>
      name.slice(from.length + 1),
    );
    if (naming.some((name) => isCode(name) && isTestFile(name)) && !naming.some(isSource))
      found.push(file);
  }
  return found;
}

function scriptsOf(git: Git, tree: string, request: SortRequest): Promise<Set<string>> {
  return checkScripts(linesOf(request), async (file) =>
    (await readFileAt(git, tree, file))?.toString(),
  );
}

function linesOf({ commands, prefix }: SortRequest): ShellLine[] {
  return commands.map((line) => ({ line, folder: prefix.replace(/\/$/, '') }));
}

async function roleOf(changed: ChangedFile, around: Surroundings): Promise<FileRole> {
  const { path: file, status } = changed;
  const { git, change, moves, scripts, named, newPackages, testData } = around;
  const read = async (tree: string): Promise<string> =>
    (await readFileAt(git, tree, file))?.toString() ?? '';
  const isAdded = status === 'added';
  const isTest = isTestFile(file) || testData.includes(file);
  const judging = (...kinds: FileRole['kinds']): FileRole => ({
    kinds,
    withOldTests: 'before',
    withOldCode: 'after',
  });

  // No old test runs in a new package, or by a script that had yet to be written.
  // But Python runs the tests of all packages in one process.
  const isInNewPackage =
    !/\.(?:py|pth)$/.test(file) && newPackages.some((folder) => file.startsWith(folder));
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
  if (isRunner || (restore && isRunnerManifest(changed))) return judging('runner');
  if (isTest && !isAdded)
    return judging('tests', ...(status === 'modified' ? (['new_test'] as const) : []));
  if (isTest) {
    const text = isCode(file) ? await read(change.to) : '';
    const meddles =
      isCode(file) && (!isNamedAsTest(file) || MEDDLING.some((sign) => sign.test(text)));
    return judging('new_test', ...(meddles ? (['meddler'] as const) : []));
  }
  if (file.endsWith('.rs') && status !== 'deleted')
    return rustRole(isAdded ? undefined : await read(change.from), await read(change.to));
  const isDeleted = status === 'deleted';
  const isProgram =
    path.posix.extname(file) === '' &&
    !isHookFile(file) &&
    (await read(isDeleted ? change.from : change.to)).startsWith('#!');
  return {
    kinds: isSource(file) || isProgram ? [isDeleted ? 'deleted_source' : 'source'] : [],
    withOldTests: 'after',
    // The new tests may need a new dependency.
    withOldCode: namesDependencies(file) ? 'after' : 'before',
  };
}

/** A whole file of many jobs has come or gone. That matters where a runner would look for it. */
function isRunnerManifest({ path: file, status }: ChangedFile): boolean {
  const isAtTop = !file.includes('/');
  return isTestFile(file) || (isAtTop && (status === 'deleted' || !/\.(?:mk|cmake)$/.test(file)));
}

function rustRole(before: string | undefined, after: string): FileRole {
  const withOldTests = swapRustTests(after, before ?? '');
  const differ = (one: string, other: string): boolean =>
    one.replace(/\s+/g, ' ').trim() !== other.replace(/\s+/g, ' ').trim();
  const hasOtherTests = differ(withOldTests, after);
  const kinds = [
    differ(withOldTests, before ?? '') && 'source',
    hasOtherTests && hasRustTests(before ?? '') && 'tests',
    hasOtherTests && hasRustTests(after) && (before === undefined ? 'inline' : 'new_test'),
  ] as const;
  return {
    kinds: kinds.filter((kind) => kind !== false),
    withOldTests: { text: withOldTests },
    withOldCode: before === undefined ? 'before' : { text: swapRustTests(before, after) },
  };
}
