// Usage: node scripts/release/pack.mjs [FOLDER]
// Builds, and writes one tarball per package into FOLDER (default: tarballs).
import { rmSync } from 'node:fs';
import { pnpm } from '../build/commands.mjs';
import { fromRoot, packageFolders } from '../build/files.mjs';
import { STEPS } from '../build/steps.mjs';

const destination = fromRoot(process.argv[2] ?? 'tarballs');

// tsc never removes the output of a source file that is gone, and that must not be shipped.
for (const name of packageFolders().filter((folder) => folder !== 'cli')) {
  for (const output of ['dist', 'tsconfig.tsbuildinfo']) {
    rmSync(fromRoot('packages', name, output), { recursive: true, force: true });
  }
}
STEPS.all();

// Unlike npm, pnpm turns `workspace:^` into a real range, and adds the root's LICENSE.
pnpm('--filter', './packages/*', 'pack', '--pack-destination', destination);
