import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot, readJson } from './files.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const COPYRIGHT = /^ *(?:Copyright|\(c\)|©) .*\d.*$/gm;

/** The licence of every third-party package that one of `files` belongs to. Equal terms stand once. */
export function thirdPartyNotices(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const groups = new Map();
  for (const { heading, terms } of [...folders].sort().map(notice)) {
    const key = terms.replace(/\W+/g, ' ').trim();
    if (!groups.has(key)) groups.set(key, { headings: new Set(), terms });
    groups.get(key).headings.add(heading);
  }
  const notices = [...groups.values()].map(
    ({ headings, terms }) => `${[...headings, terms].join('\n\n').trim()}\n`,
  );
  return ['CLI-Router includes the following software.\n', ...notices].join(
    `\n${'-'.repeat(80)}\n\n`,
  );
}

function notice(folder) {
  const { name, version, license, author } = readJson(folder, 'package.json');
  const text = readdirSync(fromRoot(folder))
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(fromRoot(folder, file), 'utf8').trim())
    .join('\n\n');
  const owners = text.match(COPYRIGHT) ?? (author && !text ? [`By ${author.name ?? author}.`] : []);
  return {
    heading: [`${name} ${version} (${license})`, ...owners].join('\n'),
    terms: text
      .replace(COPYRIGHT, '')
      .replace(/^\W*(?:The )?MIT License(?: \(MIT\))?\W*\n/i, '')
      .trim(),
  };
}
