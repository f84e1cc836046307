// Reading a file and its bytecode costs more than running most parts. So the parts that the same
// quick commands need share one file, a pack, and any other part is a pack by itself. With a file for
// each part, `check`, `status` and `run` each take a tenth more CPU time, past the last two's bars.
import path from 'node:path';

/** The commands whose start is timed, by their source. */
const QUICK = ['check', 'status', 'runs-list', 'start'].map(
  (name) => `packages/cli/src/commands/${name}.ts`,
);
/** What every command loads. */
const FIRST = ['packages/cli/src/main.ts', 'packages/cli/src/args/dispatch.ts'];

/** The packs by file name, each with the names of its parts. `outputs` is from esbuild's metafile. */
export function groupParts(outputs) {
  const partOf = (source) =>
    Object.keys(outputs).find((file) => outputs[file].entryPoint === source);
  const first = FIRST.map(partOf);
  const reaches = QUICK.map((source) => loadedWith([...first, partOf(source)], outputs));
  const groups = new Map();
  for (const file of new Set([...first, ...Object.keys(outputs).sort()])) {
    const users = reaches.map((reach) => reach.has(file));
    const key = users.includes(true) ? users.join() : file;
    groups.set(key, [...(groups.get(key) ?? []), path.basename(file)]);
  }
  return new Map([...groups.values()].map((parts) => [parts[0], parts]));
}

/** Has a part's code name each other part as `./PACK#PART`. */
export function withPackedImports(code, packs) {
  return code.replace(/"\.\/(\w+\.cjs)"/g, (_, part) => {
    const [pack] = [...packs].find(([, parts]) => parts.includes(part));
    return `"./${pack}#${part}"`;
  });
}

/** The body of a function that returns each part's CommonJS code, by its name, as a function. */
export function packText(parts, codes) {
  const functions = parts.map((part) => `"${part}"(module,exports){\n${codes.get(part)}}`);
  return `return {${functions.join(',\n')}}`;
}

function loadedWith(entries, outputs) {
  const loaded = new Set(entries);
  for (const file of loaded) {
    for (const { path: other, kind, external } of outputs[file].imports)
      if (kind === 'import-statement' && !external) loaded.add(other);
  }
  return loaded;
}
