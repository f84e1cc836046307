import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromRoot, readJson } from '../build/files.mjs';
import { tryCommandReadme } from './readmes.mjs';
import { folder, ISOLATED, npm, run } from './sandbox.mjs';

const { version } = readJson('packages/cli/package.json');

function project(name) {
  const cwd = folder(name);
  cpSync(fromRoot('examples/echo.yaml'), path.join(cwd, 'cli-router.yaml'));
  return cwd;
}

async function installAndRun(name, ...source) {
  const [prefix, cwd] = [folder(`${name}-prefix`), project(`${name}-project`)];
  npm(cwd, 'install', '--global', '--prefix', prefix, ...source);
  const router = (...args) =>
    run([path.join(prefix, 'bin/cli-router'), ...args], { cwd, env: ISOLATED }).stdout;

  assert.equal(router('--version'), `cli-router ${version}\n`);
  // The first run writes the code cache, and the second starts from it.
  for (const prompt of ['first', 'second']) {
    const { stages } = JSON.parse(router('run', prompt, '--json'));
    const answer = readFileSync(stages[1].artifacts.extracted, 'utf8');
    assert.equal(answer, `Carry out: Plan: ${prompt}`);
  }
  await tryCommandReadme(path.join(prefix, 'bin/cli-router'));
  return prefix;
}

export function tryStart(repository) {
  const cwd = project('start-project');
  const { stdout } = npm(cwd, '--prefix', repository, 'start', '--silent', '--', 'check', '--json');
  assert.equal(JSON.parse(stdout).config.source, path.join(cwd, 'cli-router.yaml'));
}

export async function tryTarball(tarballs) {
  const tarball = path.join(tarballs, `cli-router-cli-${version}.tgz`);
  assert.ok(statSync(tarball).size < 1_000_000, 'The tarball must stay under 1 MB.');
  const prefix = await installAndRun('tarball', '--offline', tarball);
  const dist = path.join(prefix, 'lib/node_modules/@cli-router/cli/dist');
  const sizes = readdirSync(dist).map((file) => statSync(path.join(dist, file)).size);
  const bytes = sizes.reduce((sum, size) => sum + size);
  assert.ok(bytes < 3_000_000, `The installed command must stay under 3 MB; it is ${bytes} bytes.`);
  for (const file of ['LICENSE', 'README.md', 'dist/THIRD-PARTY-NOTICES.txt', 'dist/main.cjs']) {
    assert.ok(existsSync(path.join(prefix, 'lib/node_modules/@cli-router/cli', file)), file);
  }
}

export async function tryGitUrl(repository) {
  await installAndRun('git', '--install-links', `git+${pathToFileURL(repository)}`);
}
