// Turns the pending changesets into new versions and changelogs.
import { node } from '../build/commands.mjs';
import { readJson, writeOutput } from '../build/files.mjs';
import { CLI, CORE, pendingChangesets } from './changesets.mjs';
import { writeRouterVersion } from './router-version.mjs';

node('scripts/release/check.mjs');

// A new CLI version changes ROUTER_VERSION, so core is released with it.
const released = pendingChangesets().flatMap(({ packages }) => packages);
if (released.includes(CLI) && !released.includes(CORE)) {
  const summary = 'Check `requires_cli_router` against the new CLI version.';
  writeOutput('.changeset/router-version.md', `---\n'${CORE}': patch\n---\n\n${summary}\n`);
}

node('node_modules/@changesets/cli/bin.js', 'version');
writeRouterVersion(readJson('packages/cli/package.json').version);
