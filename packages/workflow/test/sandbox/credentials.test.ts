import { expect, test } from '@jest/globals';
import { holdsLogin, withoutLogins } from '../../src/sandbox/credentials.js';

test.each([
  [
    '.npmrc',
    'registry=https://me:x@r.example/\r\n//r/:_authToken=x\r\n',
    'registry=https://r.example/\n',
  ],
  ['gradle.properties', 'gpr.key=x\ngithubToken=x\\\nx\njvmargs=-Xmx2g\n', 'jvmargs=-Xmx2g\n'],
  ['.yarnrc.yml', 'a:\n  npmAuthToken:\n    x\n  b: 1\n# npmAuthToken: x\n', 'a:\n  b: 1\n'],
  ['settings.xml', '<a><!-- x --><servers>\nx</servers><password>x</password></a>', '<a></a>'],
])('%s loses its logins and keeps the rest', (_, text, rest) => {
  expect([holdsLogin(text), withoutLogins(text)]).toEqual([true, rest]);
});

test("neither a comment nor git's signing key is a login", () => {
  expect(holdsLogin('# password\n[user]\n\tsigningkey = ABC\n')).toBe(false);
});
