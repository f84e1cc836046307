import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { searchPathsFor } from '../../src/workspace/editable-installs.js';

test.each([
  ['__editable__.calc-1.pth', (top) => `${top}/src\n`],
  ['calc.egg-link', (top) => `${top}/src\n.`],
  [
    '__editable___calc_1_finder.py',
    (top) => `MAPPING: dict[str, str] = {'calc': '${top}/src/calc'}`,
  ],
])('points an install that %s records at the worktree', (name, text) => {
  p.write('src/calc/__init__.py', '');
  p.write(`../venv/lib/python3.12/site-packages/${name}`, text(p.cwd));
  const env = { ...p.env, VIRTUAL_ENV: p.path('../venv') };
  expect(searchPathsFor(env, p.cwd, '/tree')).toEqual({ PYTHONPATH: '/tree/src' });
});

test("moves a search path's folders out of the checkout, but not those of installed packages", () => {
  p.write('lib/a.js', '');
  p.write('node_modules/a.js', '');
  const env = { ...p.env, NODE_PATH: `${p.path('lib')}:${p.path('node_modules')}:/other` };
  expect(searchPathsFor(env, p.cwd, '/tree').NODE_PATH).toBe(
    `/tree/lib:${p.path('node_modules')}:/other`,
  );
});
