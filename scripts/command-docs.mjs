// Writes the command tables of docs/reference.md from the CLI's declarations. With --check, it
// only says whether they are stale.
import { code, codes, loadSource, table, writeReference } from './build/docs.mjs';

const { SECTIONS, GLOBAL_OPTIONS, synopsis } = await loadSource(
  'packages/cli/src',
  `export { synopsis } from './args/command.js';
   export { GLOBAL_OPTIONS } from './args/option.js';
   export { SECTIONS } from './declarations/index.js';`,
);

/** Each command under its full name, with the other ways to type it. */
function commandsOf({ commands }) {
  return commands.flatMap(
    (entry) =>
      entry.subcommands?.map((command) => ({
        ...command,
        name: `${entry.name} ${command.name}`,
        aliases: command.name === entry.byDefault ? [entry.name, ...(entry.aliases ?? [])] : [],
      })) ?? entry,
  );
}

function optionCells(name, { value, short, repeats, describe }) {
  const forms = [value ? `--${name} ${value}` : `--${name}`, ...(short ? [`-${short}`] : [])];
  return [codes(forms), repeats ? `${describe}; may repeat` : describe];
}

/** An option that several commands share has one row, with all of them as its `takers`. */
function optionsOf(sections) {
  const options = new Map();
  for (const section of sections) {
    for (const command of commandsOf(section)) {
      for (const [name, spec] of Object.entries(command.options ?? {})) {
        const cells = optionCells(name, spec);
        const option = options.get(cells.join()) ?? { cells, takers: [], sections: new Set() };
        option.takers.push(command.name);
        option.sections.add(section);
        options.set(cells.join(), option);
      }
    }
  }
  return [...options.values()];
}

const options = optionsOf(SECTIONS);

/** Commands that take nearly the same options, by the word that stands for them all. */
const FAMILIES = {
  runs: ['run', 'plan', 'implement', 'resume', 'continue'],
  backlogs: ['backlog', 'split', 'serve'],
};

function nameAll(takers) {
  const whole = Object.entries(FAMILIES).filter(([, names]) =>
    names.every((name) => takers.includes(name)),
  );
  const others = takers.filter((name) => !whole.some(([, names]) => names.includes(name)));
  return [...whole.map(([word]) => word), ...others.map(code)].join(', ');
}

function optionTable(isWanted) {
  const rows = options.filter(isWanted).map(({ cells, takers }) => [...cells, nameAll(takers)]);
  return rows.length > 0 ? [table(['Option', 'Meaning', 'Commands'], rows)] : [];
}

function sectionBlocks(section) {
  const commandRows = commandsOf(section).map((command) => [
    codes([synopsis(command), ...(command.aliases ?? [])]),
    command.summary,
  ]);
  return [
    `### ${section.title}`,
    table(['Command', 'What it does'], commandRows),
    ...optionTable(({ sections }) => sections.size === 1 && sections.has(section)),
  ];
}

const globalRows = Object.entries(GLOBAL_OPTIONS).map(([name, spec]) => optionCells(name, spec));
const families = Object.entries(FAMILIES).map(
  ([word, names]) => `"${word}" stands for ${codes(names)}`,
);
writeReference([
  `In these tables, ${families.join('; ')}.`,
  ...SECTIONS.filter(({ commands }) => commands.length > 0).flatMap(sectionBlocks),
  '### Shared options',
  ...optionTable(({ sections }) => sections.size > 1),
  '### Options for every command',
  table(['Option', 'Meaning'], globalRows),
]);
