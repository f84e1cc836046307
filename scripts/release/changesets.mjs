import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from '../build/files.mjs';

export const CLI = '@cli-router/cli';
export const CORE = '@cli-router/core';

/** The changesets that await a release, each with the packages that it names. */
export function pendingChangesets() {
  return readdirSync(fromRoot('.changeset'))
    .filter((name) => name.endsWith('.md') && name !== 'README.md')
    .map((name) => {
      const file = `.changeset/${name}`;
      const [, frontMatter = ''] = readFileSync(fromRoot(file), 'utf8').split('---');
      return { file, packages: frontMatter.match(/@cli-router\/[\w-]+/g) ?? [] };
    });
}
