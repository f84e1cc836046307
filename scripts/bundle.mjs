// Bundles the CLI from the source of every package: a launcher, and the rest in parts. Each
// `import()` begins a part, so that a command reads only the code that it uses.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';
import { PLUGINS } from './build/bundle-plugins.mjs';
import { fromRoot, ROOT, writeOutput } from './build/files.mjs';
import { thirdPartyNotices } from './build/notices.mjs';
import { groupParts, packText, withPackedImports } from './build/packs.mjs';

const DIST = 'packages/cli/dist';

/** CommonJS, because it loads faster than ES modules and V8 can cache its compiled form. */
const COMMON_JS = {
  platform: 'neutral',
  target: 'node20.19',
  format: 'cjs',
  supported: { 'dynamic-import': false },
  minify: true,
  lineLimit: 200,
};

function bundle(options) {
  return build({
    absWorkingDir: ROOT,
    // Its `paths` point each @cli-router package at its source.
    tsconfig: 'tsconfig.json',
    bundle: true,
    platform: 'node',
    define: {
      // The launcher passes in `__url`. yargs calls `resolve` only for config files of its own.
      'import.meta.url': '__url',
      'import.meta.resolve': 'undefined',
      // Leaves out the code with which winston debugs itself.
      'process.env.NODE_ENV': '"production"',
    },
    outdir: DIST,
    outExtension: { '.js': '.cjs' },
    legalComments: 'none',
    metafile: true,
    write: false,
    ...options,
    // esbuild has printed what is wrong.
  }).catch((error) => (error.errors ? process.exit(1) : Promise.reject(error)));
}

/** The names of our own functions are worth their bytes, for the stack of an unexpected error. */
function isMostlyOurs({ inputs }) {
  const bytes = (sum, [file, { bytesInOutput }]) =>
    sum + (/node_modules|generated/.test(file) ? -bytesInOutput : bytesInOutput);
  return Object.entries(inputs).reduce(bytes, 0) > 0;
}

/** For a default import, esbuild would copy all of the module's properties in every part. */
function withPlainBuiltIns(code) {
  return code.replace(/^import (\w+) from ("node:[\w/]+");$/gm, 'const $1 = require($2);');
}

/** The first line names the build, which is how the launcher tells that its code cache fits. */
function withBuildId(code) {
  return `// ${createHash('sha256').update(code).digest('hex').slice(0, 16)}\n${code}`;
}

function removeAllBut(names) {
  for (const folder of [DIST, `${DIST}/cache`].map((name) => fromRoot(name))) {
    const files = existsSync(folder) ? readdirSync(folder) : [];
    for (const file of files) {
      const part = /^.*\.cjs/.exec(file)?.[0];
      if (part && !names.includes(part)) rmSync(path.join(folder, file), { force: true });
    }
  }
}

const [launchers, parts] = await Promise.all([
  bundle({
    ...COMMON_JS,
    platform: 'node',
    entryPoints: {
      'cli-router': 'packages/cli/src/launcher.ts',
      'cli-router-detached': 'packages/cli/src/detached-launcher.ts',
    },
  }),
  // esbuild splits only ES modules.
  bundle({
    entryPoints: {
      main: 'packages/cli/src/main.ts',
      detached: 'packages/cli/src/detached.ts',
    },
    format: 'esm',
    splitting: true,
    chunkNames: '[hash]',
    alias: { 'string-width': './scripts/build/ascii-width.mjs' },
    plugins: PLUGINS,
  }),
]);

const { outputs } = parts.metafile;
const packs = groupParts(outputs);
const codes = new Map();
await Promise.all(
  parts.outputFiles.map(async ({ path: file, text }) => {
    const name = path.basename(file);
    const source = withPackedImports(withPlainBuiltIns(text), packs);
    const keepNames = isMostlyOurs(outputs[`${DIST}/${name}`]);
    codes.set(name, (await transform(source, { ...COMMON_JS, keepNames })).code);
  }),
);
for (const [name, members] of packs)
  writeOutput(fromRoot(DIST, name), withBuildId(packText(members, codes)));
for (const { path: file, text } of launchers.outputFiles) writeOutput(file, text, 0o755);
removeAllBut([...packs.keys(), ...launchers.outputFiles.map((file) => path.basename(file.path))]);
writeOutput(
  `${DIST}/THIRD-PARTY-NOTICES.txt`,
  // Parts of ajv are inside the generated validators.
  thirdPartyNotices([
    ...Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)),
    'packages/core/node_modules/ajv',
  ]),
);
