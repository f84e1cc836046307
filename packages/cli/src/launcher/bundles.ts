import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileWithCache } from './code-cache.js';

type Main = (args: string[]) => Promise<void>;
type Require = (name: string) => unknown;

/** What scripts/bundle.mjs makes `main.cjs` export. */
interface MainBundle {
  readonly main: Main;
  readonly libraries: ReadonlyMap<string, () => unknown>;
}

const PARAMETERS = 'module, exports, require, __filename, __dirname, __url';

/**
 * Loads the main bundle, and links it with the TUI's: that is read only when it is imported, and
 * gets its libraries from the main one, so that `instanceof` holds between the two.
 */
export function loadMain(folder: string): Main {
  let tui: unknown;
  const link: Require = (name) => {
    if (name === '@cli-router/tui') return (tui ??= evaluate(path.join(folder, 'tui.cjs'), link));
    if (name.startsWith('@cli-router/')) return bundle.libraries.get(name)?.();
    return process.getBuiltinModule(name) ?? missing(name);
  };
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
