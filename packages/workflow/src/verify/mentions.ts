// Some files judge the code although their own names do not say so. Who mentions them does.
import path from 'node:path';
import type { Git } from '@cli-router/git/internal';
import { isCode, isRunnerFile, isSource, isTestFile } from '../project/file-kinds.js';
import { namesDependencies } from '../workspace/setup.js';
import { partRestorerOf } from './runner-parts.js';

export interface UnnamedJudges {
  /** Data that only tests mention, by its own name or by its folder's. */
  readonly testData: readonly string[];
  /** Scripts that a build file or a runner's settings mention, however a check may come to start them. */
  readonly scripts: readonly string[];
}

const SCRIPT = /\.(?:ba|z)?sh$|(?:^|\/)(?:scripts?|tools|ci)\//;
const MANUAL = /^(?:[^/]+|docs?\/.*)\.(?:md|rst|adoc)$/i;

/**
 * @param old The files of `base` that a change edits or deletes.
 * @param source All the source files that it changes.
 */
export async function findUnnamedJudges(
  git: Git,
  base: string,
  old: readonly string[],
  source: readonly string[],
): Promise<UnnamedJudges> {
  // With no change to other code, such a file is the very thing that the tests are about.
  const data = source.length > 0 ? old.filter(mayBeTestData) : [];
  const scripts = source.some((file) => !SCRIPT.test(file))
    ? old.filter((file) => isSource(file) && SCRIPT.test(file))
    : [];
  const ownName = (file: string): string => path.posix.basename(file);
  const folderNames = (file: string): string[][] =>
    nearestFolders(file)
      .filter((folder) => !source.some((each) => each.startsWith(`${folder}/`)))
      .map((folder) => spellingsOfFolder(ownName(folder)));
  const mentioning = await searchFor(git, base, [
    ...[...data, ...scripts].map(ownName),
    ...data.flatMap(folderNames).flat(),
  ]);

  const isOnlyForTests = (names: readonly string[]): boolean =>
    mentioning(names).some((file) => isCode(file) && isTestFile(file)) &&
    !mentioning(names).some(isSource);
  return {
    testData: data.filter(
      (file) =>
        !mentioning([ownName(file)]).some(isSource) &&
        [[ownName(file)], ...folderNames(file)].some(isOnlyForTests),
    ),
    scripts: scripts.filter((file) => mentioning([ownName(file)]).some(isSetting)),
  };
}

function isSetting(file: string): boolean {
  return isRunnerFile(file) || partRestorerOf(file) !== undefined;
}

/** A file with no extension may be a program. */
function mayBeTestData(file: string): boolean {
  const isKnown = isCode(file) || isTestFile(file) || isSetting(file) || namesDependencies(file);
  return !isKnown && !MANUAL.test(file) && path.posix.extname(file) !== '';
}

/** A test may go through `cases/*.out` or `cases/*` and name no file. */
function nearestFolders(file: string): string[] {
  const parent = path.posix.dirname(file);
  return [parent, path.posix.dirname(parent)].filter((folder) => folder !== '.');
}

function spellingsOfFolder(name: string): string[] {
  return [`"${name}"`, `'${name}'`, `${name}/`, `/${name}"`, `/${name}'`];
}

/** Searches a tree once, and returns a function that gives the files that have any of some of the words. */
async function searchFor(
  git: Git,
  tree: string,
  all: readonly string[],
): Promise<(words: readonly string[]) => string[]> {
  const input = [...new Set(all)].filter((word) => !word.includes('\n')).join('\n');
  const args = ['grep', '-z', '-o', '-I', '-F', '--no-color', '--no-line-number', '--no-column'];
  const output = input && (await git.run([...args, '-f', '-', tree, '--'], { input, accept: [1] }));
  const files = new Map<string, Set<string>>();
  for (const [, name = '', word = ''] of output.matchAll(/([^\0]+)\0(.*)\n?/g))
    files.set(word, (files.get(word) ?? new Set<string>()).add(name.slice(tree.length + 1)));
  return (words) => words.flatMap((word) => [...(files.get(word) ?? [])]);
}
