import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Which sibling packages each package may import; see docs/architecture.md. */
const LAYERS = {
  core: [],
  engine: [],
  git: ['core', 'engine'],
  providers: ['core'],
  policy: ['core'],
  store: ['core', 'engine'],
  workflow: ['core', 'engine', 'git', 'providers', 'policy', 'store'],
  backlog: ['core', 'engine', 'git', 'store', 'workflow'],
  background: ['core', 'engine', 'store', 'workflow', 'backlog', 'report'],
  report: ['core', 'store', 'workflow', 'backlog'],
  server: ['core', 'engine', 'providers', 'store', 'workflow', 'backlog', 'background', 'report'],
  tui: ['core', 'providers', 'store', 'workflow', 'backlog', 'background', 'report'],
  cli: [
    'core',
    'engine',
    'git',
    'providers',
    'policy',
    'store',
    'workflow',
    'backlog',
    'background',
    'report',
    'server',
  ],
};
const PURE = ['providers', 'policy'];

/** The folders of `workflow`, lowest first. Each may import only those of an earlier row. */
const WORKFLOW_LAYERS = [
  ['state', 'project'],
  ['options'],
  ['records', 'progress', 'schedule'],
  ['history', 'legacy', 'setup'],
  ['prepare'],
  ['context', 'sandbox'],
  ['workspace'],
  ['agent'],
  ['checks'],
  ['verify'],
  ['outcome'],
  ['prompt'],
  ['attempt'],
  ['stage'],
  ['race'],
  ['run'],
  ['api'],
];

const importRules = (name, files, ...more) => ({
  files: [files],
  rules: {
    // Only static imports are restricted, so `cli` can reach `tui` lazily and in no other way.
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^@cli-router/(?!(${LAYERS[name].join('|')})(/internal)?$)`,
            message: `${name} may import only: ${LAYERS[name].join(', ') || 'no sibling'}.`,
          },
          {
            regex: '^\\.\\./.*/(src|dist)/',
            message: 'Import a sibling by its package name.',
          },
          ...(PURE.includes(name)
            ? [{ regex: '^node:(fs|child_process|net|http|os)', message: `${name} does no I/O.` }]
            : []),
          ...more,
        ],
      },
    ],
  },
});

const layerRules = [
  ...Object.keys(LAYERS).map((name) => importRules(name, `packages/${name}/src/**/*.ts`)),
  ...WORKFLOW_LAYERS.flatMap((row, at) =>
    row.map((folder) => {
      const above = WORKFLOW_LAYERS.slice(at)
        .flat()
        .filter((other) => other !== folder);
      return importRules('workflow', `packages/workflow/src/${folder}/**/*.ts`, {
        regex: `^(\\.\\./)+((${above.join('|')})/|index\\.js|internal\\.js)`,
        message: `workflow's ${folder}/ may import only the folders below it.`,
      });
    }),
  ),
];

export default defineConfig(
  globalIgnores(['**/dist', '**/generated', '**/node_modules', 'coverage']),
  js.configs.recommended,
  {
    files: ['**/*.{js,mjs,cjs}'],
    languageOptions: {
      globals: Object.fromEntries(
        'AbortController AbortSignal Buffer URL clearInterval clearTimeout console performance process setInterval setTimeout'
          .split(' ')
          .map((name) => [name, 'readonly']),
      ),
    },
  },
  { files: ['**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['packages/*/src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: {
      parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'no-console': 'error',
    },
  },
  {
    files: ['packages/*/src/**/*.ts'],
    ignores: ['packages/cli/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['argv', 'cwd', 'env', 'exit', 'exitCode', 'stderr', 'stdin', 'stdout'].map(
          (property) => ({
            object: 'process',
            property,
            message: 'Libraries take this from their caller.',
          }),
        ),
      ],
    },
  },
  layerRules,
);
