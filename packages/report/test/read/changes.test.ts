import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { parsePatch } from '../../src/read/changes.js';

test("git's patch gives each file's name, change and counts", () => {
  const sh = (script) =>
    execFileSync('/bin/sh', ['-c', script], { cwd: p.cwd, env: p.env, encoding: 'utf8' });
  const patch = sh(`git init -q; echo kept > 'old name'; echo gone > gone
    printf -- '-- a\\n' > edit; git add -A; tree=$(git write-tree)
    mv 'old name' 'new "näme"'; rm gone; echo '++ b' > edit; printf '\\0' > 'a blob'; : > empty
    git add -A; git diff --cached --binary -M $tree`);
  const rows = parsePatch(patch).map((file) => [
    file.path,
    file.change,
    file.renamed_from,
    file.insertions,
    file.deletions,
  ]);
  expect(rows).toEqual([
    ['a blob', 'added', null, null, null],
    ['edit', 'edited', null, 1, 1],
    ['empty', 'added', null, 0, 0],
    ['gone', 'deleted', null, 0, 1],
    ['new "näme"', 'renamed', 'old name', 0, 0],
  ]);
});

test('a hunk that is cut short keeps the lines that it has', () => {
  const [file] = parsePatch('diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,9 +1,9 @@\n-a\n');
  expect(file.diff).toEqual(['@@ -1,9 +1,9 @@', '-a']);
});
