// Fails if a release made now would leave the CLI stale, or at odds with core about its version.
import { readJson } from '../build/files.mjs';
import { CLI, pendingChangesets } from './changesets.mjs';
import { readRouterVersion, VERSION_FILE } from './router-version.mjs';

// The CLI bundles every library as a devDependency, for which changesets never bumps a package.
const problems = pendingChangesets()
  .filter(({ packages }) => packages.length > 0 && !packages.includes(CLI))
  .map(({ file }) => `${file}: the CLI bundles this library, so add "'${CLI}': patch".`);

const { version } = readJson('packages/cli/package.json');
if (readRouterVersion() !== version) {
  problems.push(`${VERSION_FILE}: ROUTER_VERSION must be the CLI's version, ${version}.`);
}

for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
