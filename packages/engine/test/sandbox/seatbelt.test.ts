import { expect, test } from '@jest/globals';
import { seatbeltProfile } from '../../src/sandbox/seatbelt.js';

const rule = (access, path) => ({ access, path, source: path, kind: 'folder' });

test('allows by default, and then denies writes and the hidden paths', () => {
  const rules = [rule('write', '/p'), rule('hide', '/u/.ssh'), rule('read', '/p/.git/hooks')];
  expect(seatbeltProfile(rules)).toBe(`(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath "/dev"))
(deny appleevent-send lsopen job-creation)
(allow file-read-data (subpath "/p"))
(allow file-write* (subpath "/p"))
(deny file-read-data file-write* (subpath "/u/.ssh"))
(deny network-outbound (remote unix-socket (subpath "/u/.ssh")))
(deny file-write-unlink (literal "/p/.git"))
(deny file-write-unlink (literal "/p"))
(allow file-read-data (subpath "/p/.git/hooks"))
(deny file-write* (subpath "/p/.git/hooks"))`);
});

test('a path cannot end its quotes', () => {
  expect(seatbeltProfile([rule('write', '/a") (b\\')])).toContain('(subpath "/a\\") (b\\\\")');
});
