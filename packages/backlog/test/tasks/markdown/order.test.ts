import { expect, test } from '@jest/globals';
import { read } from '../../support/tasks.js';

/** The ids in order, with a bar between those that may not run together. */
const waves = async (text) =>
  (await read(text))
    .map(({ id, wave }, at, all) => (at > 0 && wave !== all[at - 1].wave ? `| ${id}` : id))
    .join(' ');
const graph = (...lists) =>
  `\n\`\`\`json\n${JSON.stringify({ waves: lists.map((tasks) => ({ tasks })) })}\n\`\`\`\n`;

test.each([
  [
    "spec-kit's [P], within a phase",
    '- [ ] T001 A\n- [ ] T002 [P] B\n- [ ] T003 [P] C\n## Next\n- [ ] T004 [P] D',
    'T001 | T002 T003 | T004',
  ],
  ['spec-kit with no [P]', '- [ ] T001 A\n- [ ] T002 B', 'T001 | T002'],
  [
    'a list that states its dependencies',
    '- [ ] T001 A\n  - depends_on: none\n- [ ] T002 B',
    'T001 T002',
  ],
  [
    "Kiro's waves",
    `- [ ] 1. A\n- [ ] 2. B\n- [ ] 3. C\n- [ ] 4. Checkpoint\n${graph(['1', '3'], ['2'])}`,
    '1 3 | 2 | 4',
  ],
  [
    'parents whose waves overlap',
    `- [ ] 1. A\n  - [ ] 1.1 a\n  - [ ] 1.2 b\n- [ ] 2. B\n${graph(['1.1', '2'], ['1.2'])}`,
    '1 | 2',
  ],
  ['boxes in phases', '## Phase 1\n- [ ] a\n- [ ] b\n## Phase 2\n- [ ] c', 'a b | c'],
  ['numbered headings', '## Task 1: A\n## Task 2: B', '1 | 2'],
  ['a plain list', '## Bugs\n- [ ] a\n## Ideas\n- [ ] b', 'a b'],
])('%s', async (_, text, expected) => {
  expect(await waves(text)).toBe(expected);
});
