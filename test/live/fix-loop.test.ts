import { expect, test } from '@jest/globals';
import { codex } from './harness/agents.js';
import { createProject } from './harness/project.js';

const CHECK = `node -e "require('assert').equal(require('./add.cjs')(2, 3), 5, 'add is wrong')"`;

test('code that a check rejects is mended in the next round', async () => {
  const project = await createProject(codex, () => [
    { call: codex.write('add.cjs', 'module.exports = (a, b) => a - b;\n') },
    { text: 'Added it.' },
    { call: codex.write('add.cjs', 'module.exports = (a, b) => a + b;\n') },
    { text: 'Mended it.' },
  ]);
  const receipt = await project.run({ checks: [CHECK], on_reject: { max_rounds: 2 } });

  expect(receipt).toMatchObject({
    exit_code: 0,
    stages: [
      { round: 1, failure_kind: 'check_failed' },
      { round: 2, failure_kind: null },
    ],
  });
  expect(project.read('add.cjs')).toContain('a + b');
  const sawRejection = project.api.requests.map(({ messages }) =>
    JSON.stringify(messages).includes('add is wrong'),
  );
  expect(sawRejection).toEqual([false, false, true, true]);
});
