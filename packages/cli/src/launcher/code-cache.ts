import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

type Compiled = (...args: unknown[]) => unknown;

/**
 * Compiles a bundle as the body of a function, keeping V8's bytecode beside it for the next start.
 * Where the install is read-only there is no cache, and nothing else changes.
 */
export function compileWithCache(filename: string, body: string, parameters: string): Compiled {
  const source = `(function (${parameters}) {${body}\n})`;
  // V8 compares only the length of the source, so the cache starts with the bundle's own hash.
  const buildId = Buffer.from(body.slice(0, body.indexOf('\n')));
  const runtime = `${process.version}-${process.platform}-${process.arch}`;
  const file = path.join(path.dirname(filename), 'cache', `${path.basename(filename)}-${runtime}`);

  const cachedData = readCache(file, buildId);
  const script = cachedData
    ? new Script(source, { filename, cachedData })
    : compileAndSave(() => new Script(source, { filename }), file, buildId);
  // V8 rejects data made under other flags, and compiles as usual. The next start makes it anew.
  if (script.cachedDataRejected) discard(file);
  return script.runInThisContext() as Compiled;
}

function readCache(file: string, buildId: Buffer): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const fits = bytes.subarray(0, buildId.length).equals(buildId);
    return fits ? bytes.subarray(buildId.length) : undefined;
  } catch {
    return undefined;
  }
}

function compileAndSave(compile: () => Script, file: string, buildId: Buffer): Script {
  const temporary = `${file}.${process.pid}.tmp`;
  let script: Script | undefined;
  try {
    // Making its parents too would bring back the folder of a command that has been removed.
    if (!fs.existsSync(path.dirname(file))) fs.mkdirSync(path.dirname(file));
    fs.accessSync(path.dirname(file), fs.constants.W_OK);
    script = eagerly(compile);
    // V8 trusts what it reads, so the file must be whole even after a power cut.
    const bytes = Buffer.concat([buildId, script.createCachedData()]);
    fs.writeFileSync(temporary, bytes, { flush: true });
    fs.renameSync(temporary, file);
  } catch {
    discard(temporary);
  }
  return script ?? compile();
}

/** V8 normally compiles a function at its first call, which would leave most out of the cache. */
function eagerly(compile: () => Script): Script {
  const v8 = process.getBuiltinModule('node:v8');
  v8.setFlagsFromString('--no-lazy');
  try {
    return compile();
  } finally {
    v8.setFlagsFromString('--lazy');
  }
}

function discard(file: string): void {
  fs.unlink(file, () => undefined);
}
