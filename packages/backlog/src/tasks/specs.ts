import fs from 'node:fs';
import path from 'node:path';

/** What spec-kit, Kiro, OpenSpec, Ralph and Taskmaster keep beside a task file, from its folder. */
const BESIDE = [
  ...[
    'spec',
    'plan',
    'proposal',
    'requirements',
    'design',
    'data-model',
    'research',
    'quickstart',
    'prd',
    'PRD',
  ].map((name) => `${name}.md`),
  'progress.txt',
];
/** Each with the folder that a task file must be under for it to belong to that tool. */
const FOLDERS = [
  ['specs', 'contracts'],
  ['specs', '../../.specify/memory/constitution.md'],
  ['.specify', '../../memory/constitution.md'],
  ['.kiro', '../../steering'],
  ['openspec', 'specs'],
  ['.taskmaster', '../docs'],
] as const;

/** The absolute paths of the documents that go with a task file. */
export function specsBeside(file: string): string[] {
  const dir = path.dirname(file);
  const above = dir.split(path.sep);
  const names = fs.readdirSync(dir);
  return [
    ...BESIDE.filter((name) => names.includes(name)),
    ...FOLDERS.filter(([under]) => above.includes(under)).map(([, name]) => name),
  ]
    .map((name) => path.resolve(dir, name))
    .filter((spec) => spec !== file && fs.existsSync(spec));
}
