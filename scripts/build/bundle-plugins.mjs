import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fromRoot, ROOT } from './files.mjs';

const RE_EXPORT = /^export \{([^}]*)\} from .*$/gm;

const words = (text) => text.match(/\w+/g) ?? [];

/** The log loads winston with a `require` of its own, and esbuild follows only the global one. */
const globalRequire = {
  name: 'global-require',
  setup({ onLoad }) {
    onLoad({ filter: /store[\\/]src[\\/]log\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^const require = .*$/m, ''),
      loader: 'ts',
    }));
  },
};

/**
 * esbuild puts all that a package's index exports in one part. So each importer gets an index of
 * its own, which has only the statements that name something that the importer mentions.
 * Without this, `check` takes 4.1 times as long as `node -e 0`, and with it 3.0.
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

/** The price list is 600 kB of data, which would take the installed command past its 3 MB. */
const compressedPriceList = {
  name: 'compressed-price-list',
  setup({ onLoad }) {
    onLoad({ filter: /genai-prices[\\/]dist[\\/]index\.js$/ }, ({ path }) => {
      const packed = gzipSync(readFileSync(path.replace(/js$/, 'cjs'))).toString('base64');
      const code = `gunzipSync(Buffer.from('${packed}', 'base64')).toString()`;
      return {
        contents: `import { gunzipSync } from 'node:zlib';
          const list = {};
          new Function('exports', ${code})(list);
          export const { calcPrice, findProvider } = list;`,
      };
    });
  },
};

export const PLUGINS = [globalRequire, narrowIndexes, compressedPriceList];
