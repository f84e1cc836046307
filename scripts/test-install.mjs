// Installs the project in each way that the docs describe, outside the checkout, and uses it.
import { tryGitUrl, tryStart, tryTarball } from './install-trials/cli.mjs';
import { tryCancelling, tryRunning, tryValidating } from './install-trials/examples.mjs';
import {
  installLibraries,
  LIBRARIES,
  tryImportAndRequire,
  tryTypes,
} from './install-trials/libraries.mjs';
import { tryLibraryReadme } from './install-trials/readmes.mjs';
import { folder, npm } from './install-trials/sandbox.mjs';
import { freshRepository } from './install-trials/source.mjs';

async function trial(title, action) {
  const result = await action();
  console.log(`ok  ${title}`);
  return result;
}

const repository = freshRepository();
const tarballs = folder('tarballs');

await trial('npm start in a fresh clone', () => tryStart(repository));
await trial('packing', () => npm(repository, 'run', 'release:pack', '--', tarballs));
await trial('the CLI from its tarball', () => tryTarball(tarballs));
await trial('the CLI from a git URL', () => tryGitUrl(repository));

const project = await trial('the libraries from their tarballs', () => installLibraries(tarballs));
await trial('import and require', () => tryImportAndRequire(project));
await trial('types, for ES modules and CommonJS', () => tryTypes(project, repository));
await trial('example: validating a config', () => tryValidating(project));
await trial('example: running a workflow', () => tryRunning(project));
await trial('example: cancelling a workflow', () => tryCancelling(project));
for (const name of LIBRARIES) {
  await trial(`the README of ${name}`, () => tryLibraryReadme(name, project));
}
