import { expect, test } from '@jest/globals';
import { p, run } from '../run.js';

async function warningsAfter(sh) {
  p.oneStage({ acts: [{ sh }] });
  p.write('notes', 'old\n');
  p.write('.gitignore', '.env\n');
  p.commitAll();
  p.write('notes', 'old\nmine\n');
  p.write('draft', 'draft\n');
  p.write('.env', '');
  return (await run()).warnings;
}

test.each([
  ['wipes', 'git checkout -q .; git clean -qfd'],
  ['overwrites', 'echo new | tee notes draft'],
])('uncommitted work that an agent %s is named, and the command brings it back', async (_, sh) => {
  const [warning] = await warningsAfter(sh);
  expect(warning).toContain('in draft, notes.');
  p.git('gc', '--quiet', '--prune=now');
  const command = warning.split(': git ')[1];
  for (const file of ['draft', 'notes']) p.git(...command.replace('FILE', file).split(' '));
  expect([p.read('notes'), p.read('draft')]).toEqual(['old\nmine\n', 'draft\n']);
});

test('edits beside it are no loss', async () => {
  expect(await warningsAfter('echo more >> draft; echo mine > notes')).toEqual([]);
});

test('an ignored file that is deleted is named', async () => {
  expect(await warningsAfter('rm .env')).toEqual([
    expect.stringMatching(/no copy of them: \.env$/),
  ]);
});
