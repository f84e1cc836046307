import { startReview } from '@cli-router/server';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';

async function landedOne() {
  p.write('TODO.md', '- [ ] One\n');
  p.oneStage({ acts: [{ write: { one: '' } }], stage: { checks: ['true'] } });
  p.commitAll();
  await p.run(['backlog', 'TODO.md']);
  return startReview(await p.host());
}

test('it keeps the guards, and the link for a command line works once', async () => {
  const { url, token, singleUseLink, close } = await landedOne();
  const post = async (headers) => (await fetch(`${url}/merge`, { method: 'POST', headers })).status;
  try {
    expect(await post({})).toBe(401);
    expect(await post({ Authorization: `Bearer ${token}`, Origin: 'http://example.com' })).toBe(
      403,
    );
    expect([(await fetch(singleUseLink)).status, (await fetch(singleUseLink)).status]).toEqual([
      200, 401,
    ]);
    expect(p.exists('one')).toBe(false);
    expect([await post({ Authorization: `Bearer ${token}` }), p.exists('one')]).toEqual([
      200,
      true,
    ]);
  } finally {
    await close();
  }
});

test('with no backlog it is refused', async () => {
  await expect(startReview(await p.host())).rejects.toThrow('No backlog has been started here');
});
