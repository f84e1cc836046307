import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot, readJson } from './files.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licence of every third-party package that one of `files` belongs to. */
export function thirdPartyNotices(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const notices = new Set([...folders].map(notice).sort());
  return ['CLI-Router includes the following software.\n', ...notices].join(
    `\n${'-'.repeat(80)}\n\n`,
  );
}

function notice(folder) {
  const { name, version, license, author } = readJson(folder, 'package.json');
  const texts = readdirSync(fromRoot(folder))
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(fromRoot(folder, file), 'utf8').trim());
  if (texts.length === 0 && author) texts.push(`By ${author.name ?? author}.`);
  return `${[`${name} ${version} (${license})`, ...texts].join('\n\n')}\n`;
}
