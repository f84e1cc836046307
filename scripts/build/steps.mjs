import { readdirSync } from 'node:fs';
import { node, pnpm } from './commands.mjs';
import { fromRoot, packageFolders, readIfPresent } from './files.mjs';
import { unlessFresh } from './freshness.mjs';

const TOOLING = ['pnpm-lock.yaml', 'tsconfig.base.json', 'scripts/build'];

function install() {
  // pnpm keeps a copy of the lockfile that it installed.
  if (readIfPresent('node_modules/.pnpm/lock.yaml') === readIfPresent('pnpm-lock.yaml')) return;
  pnpm('install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false');
}

/** The schemas may import any of it. */
function coreSources() {
  return readdirSync(fromRoot('packages/core/src'))
    .filter((name) => name !== 'generated')
    .map((name) => `packages/core/src/${name}`);
}

function validators() {
  install();
  const script = 'scripts/generate-validators.mjs';
  const step = {
    name: 'validators',
    inputs: [...TOOLING, script, ...coreSources()],
    outputs: ['packages/core/src/generated/validators.ts', 'packages/core/dist/plan.schema.json'],
  };
  unlessFresh(step, () => node(script));
}

function cli() {
  validators();
  const script = 'scripts/bundle.mjs';
  const step = {
    name: 'cli',
    inputs: [...TOOLING, script, ...packageFolders().map((name) => `packages/${name}/src`)],
    outputs: ['cli-router', 'main'].map((name) => `packages/cli/dist/${name}.cjs`),
  };
  unlessFresh(step, () => node(script));
}

function all() {
  cli();
  const libraries = packageFolders().filter((name) => name !== 'cli');
  node('node_modules/typescript/bin/tsc', '-b', ...libraries.map((name) => `packages/${name}`));
}

/** Each step does the ones before it, and skips what is up to date. */
export const STEPS = { install, validators, cli, all };
