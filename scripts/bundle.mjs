// Bundles the CLI from the source of every package: a launcher, the main file, and the TUI.
import { createHash } from 'node:crypto';
import { build } from 'esbuild';
import { fromRoot, readJson, ROOT, writeOutput } from './build/files.mjs';
import { thirdPartyNotices } from './build/notices.mjs';

const DIST = 'packages/cli/dist';
const TUI = '@cli-router/tui';

/** The TUI borrows these from the main file, so that each class exists once. */
const SHARED = Object.keys(readJson('packages/tui/package.json').dependencies).filter((name) =>
  name.startsWith('@cli-router/'),
);

const MAIN_ENTRY = `
  export { main } from './main.js';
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

const [launcher, main, tui] = await Promise.all([
  bundle({ entryPoints: ['packages/cli/src/launcher.ts'] }),
  bundle({
    stdin: { contents: MAIN_ENTRY, resolveDir: fromRoot('packages/cli/src') },
    external: [TUI],
    plugins: [lightYargs],
  }),
  bundle({ entryPoints: ['packages/tui/src/index.ts'], external: SHARED }),
  // esbuild has printed what is wrong.
]).catch((error) => (error.errors ? process.exit(1) : Promise.reject(error)));

writeOutput(`${DIST}/main.cjs`, withBuildId(main.code));
writeOutput(`${DIST}/tui.cjs`, withBuildId(tui.code));
writeOutput(`${DIST}/cli-router.cjs`, launcher.code, 0o755);
writeOutput(
  `${DIST}/THIRD-PARTY-NOTICES.txt`,
  // Parts of ajv are inside the generated validators.
  thirdPartyNotices([...main.files, ...tui.files, 'packages/core/node_modules/ajv']),
);
