import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileWithCache } from './code-cache.js';

type Main = (args: string[]) => Promise<void>;

const PARAMETERS = 'module, exports, require, __filename, __dirname, __url';

/** Loads the parts that scripts/bundle.mjs makes, as `require` would, but from compiled code. */
export function loadMain(folder: string, entry: 'main' | 'detached'): Main {
  const loaded = new Map<string, { exports: unknown }>();

  const load = (name: string): unknown => {
    if (!name.startsWith('./')) return process.getBuiltinModule(name) ?? missing(name);
    const known = loaded.get(name);
    if (known) return known.exports;
    const file = path.join(folder, name);
    const run = compileWithCache(file, PARAMETERS);
    const module = { exports: {} };
    loaded.set(name, module);
    run(module, module.exports, load, file, folder, pathToFileURL(file).href);
    return module.exports;
  };

  return (load(`./${entry}.cjs`) as { main: Main }).main;
}

/** Dependencies that probe for an optional package expect this error. */
function missing(name: string): never {
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: 'MODULE_NOT_FOUND' });
}
