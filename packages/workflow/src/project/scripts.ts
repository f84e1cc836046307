// Finds the project's own scripts that a check or a setup starts, and those that they start in turn.
import path from 'node:path';
import { isNamedAsRunner, isNamedAsTest } from './file-kinds.js';

/** A file's text, by its path from the top; `undefined` if there is none. */
export type ReadFile = (file: string) => Promise<string | undefined>;

/** A shell line, and the folder in which it runs, from the top. */
export interface ShellLine {
  readonly line: string;
  readonly folder: string;
}

/** Interpreters, the programs that only start another, and their usual words, as in `timeout 60`. */
const RUNS_NEXT =
  /^(?:\.|source|(?:ba|z|da)?sh|node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php|pwsh|env|cross-env|time|timeout|nice|xvfb-run|npx|pnpm|yarn|uv|poetry|pipenv|bundle|run|exec|if|then|else|do|!|\{|[\d.]+[smh]?)$/;
const LOADED_FILE =
  /\s(?:--require|--import|--config|--loader|--rcfile|-r|-c|-f|-P)[ =]([\w./-]+)/g;
const SCRIPT_FOLDER = /\$\(dirname "?\$(?:0|\{BASH_SOURCE\[0\]\}|BASH_SOURCE)"?\)|\$\{0%\/\*\}/g;
const STARTS_PROCESS = /\b(?:exec|spawn|fork|system|subprocess|[Pp]open)\w*\b.*/g;
/** The scripts of a project are few, and a runaway search must not read the whole of it. */
const MOST_LINES = 200;

/** Their paths from the top, the outermost first. A word that names no file is among them, and harms nothing. */
export async function startedScripts(
  commands: readonly ShellLine[],
  read: ReadFile,
): Promise<Set<string>> {
  const scripts = new Set<string>();
  // The map grows as it is walked.
  const lines = new Map(commands.map((each) => [`${each.folder}\0${each.line}`, each]));
  for (const command of lines.values()) {
    if (lines.size > MOST_LINES) break;
    const files = scriptsIn(command).filter((file) => !scripts.has(file));
    for (const file of files) scripts.add(file);
    const started = await Promise.all([
      packageScripts(command, read),
      makeRecipes(command, read),
      ...files.map(async (file) => commandsOfScript(file, await read(file), command.folder)),
    ]);
    for (const next of started.flat()) lines.set(`${next.folder}\0${next.line}`, next);
  }
  return scripts;
}

/** The words of a shell line that may be a script: a program, or what an interpreter is given. */
export function scriptsIn({ line, folder: start }: ShellLine): string[] {
  let folder = start;
  return line.split(/&&|[;|\n]/).flatMap((command) => {
    const words = (command.match(/[^\s"'()]+/g) ?? []).filter((word) => !/^-|^\w+=/.test(word));
    if (words[0] === 'cd') folder = path.posix.join(folder, words[1] ?? '');
    const last = words.findIndex((word) => !RUNS_NEXT.test(path.posix.basename(word)));
    // A script of the project's may have any name, such as `./run`, but a bare first word is found on the PATH.
    const programs = (last < 0 ? words : words.slice(0, last + 1)).filter((word, at) =>
      at === last && at > 0 ? word !== 'cd' : word.includes('/'),
    );
    const loaded = [...command.matchAll(LOADED_FILE)].map(([, file = '']) => file);
    // Compilers and `rm` take sources after the same flags.
    const settings = loaded.filter((file) =>
      /\.(?:[cm]?[jt]s|json|ya?ml|toml|ini|cfg|cmake)$/.test(file),
    );
    return [...programs, ...settings]
      .filter((word) => !path.isAbsolute(word) && /^[\w.][^$*]*$/.test(word))
      .map((word) => path.posix.join(folder, word))
      .filter((file) => !file.startsWith('..') && !file.startsWith('/'));
  });
}

/** The scripts of `package.json` that a shell line may run, with those that run around them. */
async function packageScripts({ line, folder }: ShellLine, read: ReadFile): Promise<ShellLine[]> {
  const calls = line.matchAll(/\b(?:npm|pnpm|yarn|bun) +(?:-\S+ +)*(?:run +)?([\w:-]+)/g);
  const names = [...calls].flatMap(([, name = '']) => [`pre${name}`, name, `post${name}`]);
  if (names.length === 0) return [];
  // These have run before any other, and may have rewritten the runner.
  names.push('preinstall', 'install', 'postinstall');
  const scripts = parseJson((await read(path.posix.join(folder, 'package.json'))) ?? '')?.scripts;
  return Object.entries(scripts ?? {}).flatMap(([name, script]) =>
    names.includes(name) && typeof script === 'string' ? { line: script, folder } : [],
  );
}

/** The recipes of the targets that a shell line gives to `make`, and a call for what each needs. */
async function makeRecipes({ line, folder }: ShellLine, read: ReadFile): Promise<ShellLine[]> {
  const calls = [...line.matchAll(/(?:\bmake|\$[({]MAKE[)}])((?: +[\w=./-]+)+)/g)];
  const wanted = new Set(calls.flatMap(([, targets = '']) => targets.split(' ')));
  const makefile = wanted.size > 0 ? await read(path.posix.join(folder, 'Makefile')) : undefined;
  return [...(makefile ?? '').matchAll(/^([\w-]+) *:(?!=)(.*)\n?((?:\t.*\n?)*)/gm)]
    .filter(([, target = '']) => wanted.has(target))
    .flatMap(([, , needs = '', recipe = '']) => [
      `make ${needs}`,
      recipe.replace(/^\t[@+-]*/gm, ''),
    ])
    .map((next) => ({ line: next, folder }));
}

/** All of a shell script. Of one in another language, the strings in its lines that start a process. */
function commandsOfScript(file: string, text: string | undefined, folder: string): ShellLine[] {
  // What a test starts is the program under test.
  if (text === undefined || (isNamedAsTest(file) && !isNamedAsRunner(file))) return [];
  const isShell = /\.(?:ba|z)?sh$/.test(file) || /^#!.*\b(?:ba|z|da)?sh\b/.test(text);
  const strings = (call: string): string =>
    [...call.matchAll(/(["'`])(.*?)\1/g)].map(([, , words]) => words).join(' ');
  const own = path.posix.relative(`/${folder}`, path.posix.dirname(`/${file}`)) || '.';
  const line = isShell
    ? text
        .replace(/^\s*#.*/gm, '')
        .replace(SCRIPT_FOLDER, own)
        .replaceAll('"', '')
    : (text.match(STARTS_PROCESS) ?? []).map(strings).join('\n');
  return [{ line, folder }];
}

/** `undefined` unless the text is a JSON object. */
export function parseJson(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text.trim());
    return typeof value === 'object' && value !== null ? { ...value } : undefined;
  } catch {
    return undefined;
  }
}
