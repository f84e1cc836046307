// Writes the tables of docs/commands.md from the CLI's declarations. With --check, it only says
// whether they are stale.
import { codes, loadSource, table, writeTables } from './build/docs.mjs';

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

function optionCells(name, { value, short, repeats, describe, manual = describe }) {
  const forms = [value ? `--${name} ${value}` : `--${name}`, ...(short ? [`-${short}`] : [])];
  return [codes(forms), repeats ? `${manual.replace(/\.$/, '')}. May repeat.` : manual];
}

/** An option that several commands share has one row. */
function optionRows(commands) {
  const rows = new Map();
  for (const command of commands) {
    for (const [name, spec] of Object.entries(command.options ?? {})) {
      const cells = optionCells(name, spec);
      const row = rows.get(cells.join()) ?? { cells, takers: [] };
      row.takers.push(command.name);
      rows.set(cells.join(), row);
    }
  }
  return [...rows.values()].map(({ cells, takers }) => [...cells, codes(takers)]);
}

function jobSection(job) {
  const commands = commandsOf(job);
  const options = optionRows(commands);
  const commandRows = commands.map((command) => [
    codes([synopsis(command), ...(command.aliases ?? [])]),
    command.manual ?? command.summary,
  ]);
  return [
    `## ${job.title}`,
    table(['Command', 'What it does'], commandRows),
    ...(options.length > 0 ? [table(['Option', 'Meaning', 'Of'], options)] : []),
  ];
}

const globalRows = Object.entries(GLOBAL_OPTIONS).map(([name, spec]) => optionCells(name, spec));
const tables = [
  ...SECTIONS.filter(({ commands }) => commands.length > 0).flatMap(jobSection),
  '## Options for every command',
  table(['Option', 'Meaning'], globalRows),
].join('\n\n');

writeTables('docs/commands.md', [tables]);
