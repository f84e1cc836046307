import fs from 'node:fs';
import { expect, jest, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { loadMain } from '../../src/launcher/bundles.js';

const pack = (name, code) =>
  `// ${name}\nreturn { '${name}'(module) { module.exports = ${code} } }`;

test('a command that has run for a while outlives its files', () => {
  p.write('dist/main.cjs', pack('main.cjs', "{ main: () => require('./late.cjs#late.cjs') }"));
  p.write('dist/late.cjs', pack('late.cjs', "'loaded'"));
  jest.useFakeTimers();
  const main = loadMain(p.path('dist'), 'main');
  jest.runAllTimers();
  jest.useRealTimers();
  fs.rmSync(p.path('dist'), { recursive: true });
  expect([main([]), p.exists('dist')]).toEqual(['loaded', false]);
});
