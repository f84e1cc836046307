// Bundles the CLI from the source of every package: a launcher, the main file, and the parts that
// few commands need.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { build } from 'esbuild';
import { fromRoot, readJson, ROOT, writeOutput } from './build/files.mjs';
import { thirdPartyNotices } from './build/notices.mjs';

const DIST = 'packages/cli/dist';

/** Every start pays for each byte of the main file, so these are read only when they are imported. */
const PARTS = {
  '@cli-router/tui': 'packages/cli',
  '@inquirer/prompts': 'packages/cli',
  yargs: 'packages/cli',
  tinyglobby: 'packages/workflow',
};

/** Of these parts, only what the CLI calls is bundled. */
const ONLY = { '@inquirer/prompts': ['confirm', 'input'] };

/** The TUI borrows these from the main file, so that each class exists once. */
const SHARED = Object.keys(readJson('packages/tui/package.json').dependencies)
  .filter((name) => name.startsWith('@cli-router/'))
  .flatMap((name) => {
    const { exports } = readJson('packages', path.basename(name), 'package.json');
    return './internal' in exports ? [name, `${name}/internal`] : name;
  });

const MAIN_ENTRY = `
  export { main } from './main.js';
  export const parts = ${JSON.stringify(Object.keys(PARTS))};
  export const libraries = new Map([${SHARED.map((name) => `['${name}', () => require('${name}')]`)}]);
`;

const lightYargs = {
  name: 'light-yargs',
  setup({ onResolve }) {
    onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      /node_modules[\\/](yargs|cliui|wrap-ansi)[\\/]/.test(importer)
        ? { path: fromRoot('scripts/build/ascii-width.mjs') }
        : undefined,
    );
  },
};

/** CommonJS, because it loads faster than ES modules and V8 can cache its compiled form. */
async function bundle(options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    // Its `paths` point each @cli-router package at its source.
    tsconfig: 'tsconfig.json',
    bundle: true,
    platform: 'node',
    target: 'node20.19',
    format: 'cjs',
    supported: { 'dynamic-import': false },
    // The launcher passes in `__url`. yargs calls `resolve` only for config files of its own.
    define: { 'import.meta.url': '__url', 'import.meta.resolve': 'undefined' },
    legalComments: 'none',
    // Names stay, for the stack of an unexpected error.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    metafile: true,
    write: false,
    ...options,
  });
  const [output] = Object.values(metafile.outputs);
  return { code: outputFiles[0].text, files: Object.keys(output.inputs) };
}

/** The first line names the build, which is how the launcher tells that its code cache fits. */
function withBuildId(code) {
  return `// ${createHash('sha256').update(code).digest('hex')}\n${code}`;
}

function bundlePart([name, importer]) {
  // The main file takes a part for CommonJS, whose default export is the whole of `module.exports`.
  const contents = ONLY[name]
    ? `export { ${ONLY[name]} } from '${name}';`
    : `const part = require('${name}'); module.exports = part.default ?? part;`;
  return bundle({
    stdin: { contents, resolveDir: fromRoot(importer) },
    external: SHARED,
    plugins: [lightYargs],
  });
}

const [launcher, main, ...parts] = await Promise.all([
  bundle({ entryPoints: ['packages/cli/src/launcher.ts'] }),
  bundle({
    stdin: { contents: MAIN_ENTRY, resolveDir: fromRoot('packages/cli/src') },
    external: Object.keys(PARTS),
  }),
  ...Object.entries(PARTS).map(bundlePart),
  // esbuild has printed what is wrong.
]).catch((error) => (error.errors ? process.exit(1) : Promise.reject(error)));

writeOutput(`${DIST}/main.cjs`, withBuildId(main.code));
for (const [index, name] of Object.keys(PARTS).entries()) {
  writeOutput(`${DIST}/${path.basename(name)}.cjs`, withBuildId(parts[index].code));
}
writeOutput(`${DIST}/cli-router.cjs`, launcher.code, 0o755);
writeOutput(
  `${DIST}/THIRD-PARTY-NOTICES.txt`,
  // Parts of ajv are inside the generated validators.
  thirdPartyNotices([
    ...[main, ...parts].flatMap(({ files }) => files),
    'packages/core/node_modules/ajv',
  ]),
);
