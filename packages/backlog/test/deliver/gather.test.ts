import { mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { landed, revision } from '../support/landed.js';

/** Answers as git expects of gpg, with a signature that is never the same twice. */
const GPG = `#!/bin/sh
cat > /dev/null
printf '\\n[GNUPG:] SIG_CREATED D 1 8 00 0 0\\n' >&2
printf -- '-----BEGIN PGP SIGNATURE-----\\n\\n%s\\n-----END PGP SIGNATURE-----\\n' $$
`;

async function nightOfOneWhoSigns(gpg) {
  await landed({ one: { one: '1' }, two: { two: '2' } });
  p.install('gpg', gpg);
  p.git('config', 'commit.gpgSign', 'true');
}

test("each commit gets the user's signature, and the same one if it is made again", async () => {
  await nightOfOneWhoSigns(GPG);
  const { commits } = await mergeWork(await p.host());
  expect(commits.map(({ commit }) => p.git('cat-file', 'commit', commit))).toEqual([
    expect.stringMatching(/^author Sandbox .*^gpgsig .*^one$/ms),
    expect.stringMatching(/^gpgsig .*^two$/ms),
  ]);
  p.git('reset', '-q', '--keep', 'ORIG_HEAD');
  await mergeWork({ ...(await p.host()), only: ['one', 'two'] });
  expect(revision()).toBe(commits[1].commit);
});

test('a key that cannot sign merges nothing', async () => {
  await nightOfOneWhoSigns('#!/bin/sh\nexit 2\n');
  await expect(mergeWork(await p.host())).rejects.toThrow(/failed to sign/);
  expect(p.exists('one')).toBe(false);
});
