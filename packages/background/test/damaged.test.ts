import { readStatus } from '@cli-router/background';
import { expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';

test('status names a backlog that it cannot read', async () => {
  p.write('.cli-router/backlogs/todo-2026-01-31/journal.jsonl', 'not JSON\n{}\n');
  expect((await readStatus(await p.host())).warnings).toEqual([
    expect.stringContaining('todo-2026-01-31'),
  ]);
});
