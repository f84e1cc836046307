import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fromRoot, ROOT } from './files.mjs';

const RE_EXPORT = /^export \{([^}]*)\} from .*$/gm;

const words = (text) => text.match(/\w+/g) ?? [];

/** yargs measures help text with Unicode tables that take longer to load than all the rest. */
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

/** The MCP SDK would bring all of ajv, at 120 kB. */
const lightMcp = {
  name: 'light-mcp',
  setup({ onResolve }) {
    onResolve({ filter: /validation\/ajv-provider\.js$/ }, () => ({
      path: fromRoot('scripts/build/no-ajv.mjs'),
    }));
  },
};

/** winston brings a copy of Node's streams, which every run would have to load. */
const nodeStreams = {
  name: 'node-streams',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^readable-stream(?:\/lib\/_stream_writable\.js)?$/ }, ({ path }) => ({
      path,
      namespace: 'stream',
    }));
    onLoad({ filter: /./, namespace: 'stream' }, ({ path }) => ({
      contents: `module.exports = require('node:stream')${path.endsWith('.js') ? '.Writable' : ''};`,
    }));
  },
};

/** esbuild follows `require` only while it is the global one. */
const globalRequire = {
  name: 'global-require',
  setup({ onLoad }) {
    onLoad({ filter: /load-winston\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^const require = .*$/m, ''),
      loader: 'ts',
    }));
  },
};

/**
 * esbuild puts all that a package's index exports in one part. So each importer gets an index of
 * its own, which has only the statements that name something that the importer mentions.
 */
const narrowIndexes = {
  name: 'narrow-indexes',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@cli-router\// }, ({ path, importer, kind }) => {
      const [, name, entry = 'index'] = path.split('/');
      const file = fromRoot('packages', name, 'src', `${entry}.ts`);
      if (kind !== 'import-statement') return { path: file };
      return { path: file, suffix: `?${relative(ROOT, importer)}`, sideEffects: false };
    });
    onLoad({ filter: /(?:index|internal)\.ts$/ }, ({ path, suffix }) => {
      const importer = suffix && readFileSync(fromRoot(suffix.slice(1)), 'utf8');
      if (!importer || /\* (?:as \w+ )?from '@cli-router/.test(importer)) return undefined;
      const mentioned = new Set(words(importer));
      const index = readFileSync(path.replace(/internal\.ts$/, 'index.ts'), 'utf8');
      const whole = readFileSync(path, 'utf8').replace("export * from './index.js';", () => index);
      const contents = whole.replace(RE_EXPORT, (statement, names) =>
        words(names).some((name) => name !== 'type' && mentioned.has(name)) ? statement : '',
      );
      return { contents, loader: 'ts' };
    });
  },
};

export const PLUGINS = [lightYargs, lightMcp, nodeStreams, globalRequire, narrowIndexes];
