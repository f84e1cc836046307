import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileWithCache } from './code-cache.js';

type Main = (args: string[]) => Promise<void>;
type Require = (name: string) => unknown;

/** What scripts/bundle.mjs makes `main.cjs` export. */
interface MainBundle {
  readonly main: Main;
  readonly parts: readonly string[];
  readonly libraries: ReadonlyMap<string, () => unknown>;
}

const PARAMETERS = 'module, exports, require, __filename, __dirname, __url';

/**
 * Loads the main bundle, and links it with its parts. A part is read only when it is imported, and
 * gets our libraries from the main bundle, so that `instanceof` holds between the two.
 */
export function loadMain(folder: string): Main {
  const loaded = new Map<string, unknown>();
  const loadPart: Require = (name) => {
    if (!bundle.parts.includes(name)) return missing(name);
    const file = path.join(folder, `${path.basename(name)}.cjs`);
    if (!loaded.has(name)) loaded.set(name, evaluate(file, link));
    return loaded.get(name);
  };
  const link: Require = (name) =>
    process.getBuiltinModule(name) ?? bundle.libraries.get(name)?.() ?? loadPart(name);
  const bundle = evaluate(path.join(folder, 'main.cjs'), link) as MainBundle;
  return bundle.main;
}

function evaluate(file: string, link: Require): unknown {
  const module = { exports: {} };
  const run = compileWithCache(file, PARAMETERS);
  run(module, module.exports, link, file, path.dirname(file), pathToFileURL(file).href);
  return module.exports;
}

/** Dependencies that probe for an optional package expect this error. */
function missing(name: string): never {
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: 'MODULE_NOT_FOUND' });
}
