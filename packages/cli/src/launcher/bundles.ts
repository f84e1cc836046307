import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileWithCache } from './code-cache.js';

type Main = (args: string[]) => Promise<void>;

type Part = (module: { exports: unknown }, exports: unknown) => void;
/** One file's parts, by their names. */
type Pack = Partial<Record<string, Part>>;

const PARAMETERS = 'require, __filename, __dirname, __url';
/** A command that has run this long may run all night, through an upgrade or removal of its files. */
const READ_ALL_AFTER_MS = 5000;

/** Loads the parts that scripts/bundle.mjs makes, as `require` would, but from compiled code. */
export function loadMain(folder: string, entry: 'main' | 'detached'): Main {
  const packs = new Map<string, Pack>();
  const modules = new Map<string, { exports: unknown }>();
  let texts: ReadonlyMap<string, Buffer> | undefined;
  setTimeout(() => (texts = readOtherPacks(folder, packs)), READ_ALL_AFTER_MS).unref();

  const openPack = (name: string): Pack => {
    const file = path.join(folder, name);
    const body = texts?.get(file)?.toString() ?? fs.readFileSync(file, 'utf8');
    const pack = compileWithCache(file, body, PARAMETERS)(
      load,
      file,
      folder,
      pathToFileURL(file).href,
    );
    packs.set(name, pack as Pack);
    return pack as Pack;
  };

  /** A part's id is `./PACK#PART`. */
  const load = (id: string): unknown => {
    if (!id.startsWith('./')) return process.getBuiltinModule(id) ?? missing(id);
    const known = modules.get(id);
    if (known) return known.exports;
    const [pack = '', part = ''] = id.split('#');
    const run = (packs.get(pack) ?? openPack(pack))[part] ?? missing(id);
    const module = { exports: {} };
    modules.set(id, module);
    run(module, module.exports);
    return module.exports;
  };

  return (load(`./${entry}.cjs#${entry}.cjs`) as { main: Main }).main;
}

function readOtherPacks(
  folder: string,
  open: ReadonlyMap<string, Pack>,
): Map<string, Buffer> | undefined {
  try {
    const names = fs.readdirSync(folder).filter((name) => name.endsWith('.cjs') && !open.has(name));
    const files = names.map((name) => path.join(folder, name));
    return new Map(files.map((file) => [file, fs.readFileSync(file)]));
  } catch {
    // The command may never need what is already gone.
    return undefined;
  }
}

/** Dependencies that probe for an optional package expect this error. */
function missing(name: string): never {
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: 'MODULE_NOT_FOUND' });
}
