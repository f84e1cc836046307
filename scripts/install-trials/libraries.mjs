import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fromRoot, packageFolders, readJson } from '../build/files.mjs';
import { folder, ISOLATED, npm, run } from './sandbox.mjs';

export const LIBRARIES = packageFolders().filter((name) => name !== 'cli');

const LOAD_BOTH_WAYS = `
  const assert = require('node:assert/strict');
  for (const name of ${JSON.stringify(LIBRARIES)}) {
    const required = require('@cli-router/' + name);
    assert.notDeepEqual(Object.keys(required), []);
    import('@cli-router/' + name).then((imported) => assert.deepEqual({ ...required }, { ...imported }));
  }
  const { configSchema, planSchema } = require('@cli-router/core');
  assert.deepEqual(require('@cli-router/core/config.schema.json'), configSchema);
  assert.deepEqual(require('@cli-router/core/plan.schema.json'), planSchema);
`;

const TYPED_USE = `
  ${LIBRARIES.map((name) => `export * as ${name} from '@cli-router/${name}';`).join('\n')}
  import { parseConfig } from '@cli-router/core';
  import { runWorkflow, type Receipt } from '@cli-router/workflow';
  const config = parseConfig('', 'inline');
  export const receipt: Promise<Receipt> = runWorkflow({ config, cwd: '.', env: {} });
  // @ts-expect-error The types are real, so a missing config is caught.
  runWorkflow({ cwd: '.', env: {} });
`;

/** Makes a project that has every library installed, and a copy of the examples. */
export function installLibraries(tarballs) {
  const cwd = folder('consumer');
  const files = readdirSync(tarballs).filter((file) => !file.startsWith('cli-router-cli-'));
  const nodeTypes = `@types/node@${readJson('package.json').devDependencies['@types/node']}`;
  writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }');
  npm(cwd, 'install', nodeTypes, ...files.map((file) => path.join(tarballs, file)));
  cpSync(fromRoot('examples'), cwd, { recursive: true });

  for (const file of LIBRARIES.flatMap((name) => [`${name}/LICENSE`, `${name}/README.md`])) {
    assert.ok(existsSync(path.join(cwd, 'node_modules/@cli-router', file)), file);
  }
  return cwd;
}

export function tryImportAndRequire(cwd) {
  run(['node', '-e', LOAD_BOTH_WAYS], { cwd, env: ISOLATED });
}

export function tryTypes(cwd, repository) {
  const files = ['typed.mts', 'typed.cts'];
  for (const file of files) writeFileSync(path.join(cwd, file), TYPED_USE);
  const tsc = path.join(repository, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--checkJs', '--module', 'nodenext', '--types', 'node'];
  const examples = ['validate-config.mjs', 'run-workflow.mjs'];
  run(['node', tsc, ...flags, ...files, ...examples], { cwd, env: ISOLATED });
}
