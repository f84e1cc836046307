import { expect, test } from '@jest/globals';
import { bubblewrapArguments } from '../../src/sandbox/bubblewrap.js';

const rule = (access, path, kind = 'folder') => ({ access, path, source: path, kind });
const mounts = (...rules) =>
  bubblewrapArguments(rules, { cwd: '/p', nestsAsRoot: false })
    .join(' ')
    .replace(/^.* --proc \/proc | ?--chdir \/p --$/g, '');

test('mounts nothing for a rule that changes nothing, or a path that is missing', () => {
  const rules = [
    rule('write', '/p'),
    rule('read', '/q'),
    rule('write', '/p/a'),
    rule('hide', '/r', 'missing'),
  ];
  expect(mounts(...rules)).toBe('--bind-try /p /p');
});

test('makes a hidden folder read-only after what is shown inside it', () => {
  expect(mounts(rule('hide', '/h'), rule('read', '/h/a'))).toBe(
    '--tmpfs /h --ro-bind-try /h/a /h/a --remount-ro /h',
  );
});

test('binds a device that may be written as a device', () => {
  expect(mounts(rule('write', '/dev/kvm', 'file'))).toBe('--dev-bind-try /dev/kvm /dev/kvm');
});
