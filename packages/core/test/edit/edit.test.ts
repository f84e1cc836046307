import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { toYaml } from '../../src/internal.js';
import { assign, changeData, type Change } from '../../src/edit/change.js';
import { editYaml, readYaml } from '../../src/edit/edit.js';

const remove = (...path: (string | number)[]): Change => ({ kind: 'remove', path });
const swap = (...path: (string | number)[]): Change => ({ kind: 'swap', path });
const insert = (path: (string | number)[], value: unknown): Change => ({
  kind: 'insert',
  path,
  value,
});

test.each<[string, string, Change, string]>([
  [
    'keeps the layout around a value',
    'a:    1\n\n\nb: old   # why\nc: "x"',
    assign(['b'], 'new'),
    'a:    1\n\n\nb: new   # why\nc: "x"',
  ],
  [
    'keeps a comment out of a block of text',
    'a: old # why\nb: 1\n',
    assign(['a'], 'x\ny\n'),
    'a: | # why\n  x\n  y\nb: 1\n',
  ],
  [
    "keeps a block's own comment",
    'a: | # why\n  x\n\nb: 1\n',
    assign(['a'], 'z'),
    'a: z # why\n\nb: 1\n',
  ],
  [
    'quotes text that would swallow a comment',
    'a: old\n  # note\n',
    assign(['a'], 'x\ny'),
    'a: "x\\ny"\n  # note\n',
  ],
  ['quotes what YAML 1.1 would misread', 'a: 1\n', assign(['a'], 'no'), "a: 'no'\n"],
  [
    'keeps CRLF and a byte order mark',
    '\ufeffa: 1\r\n',
    assign(['b', 'c'], 2),
    '\ufeffa: 1\r\nb:\r\n  c: 2\r\n',
  ],
  ['fills a key that has no value', 'a:\nb: 1\n', assign(['a', 'c'], 2), 'a:\n  c: 2\nb: 1\n'],
  ['fills a document of comments', '# mine', assign(['a'], 1), '# mine\na: 1\n'],
  ['fills an empty document', '---\n# mine\n', assign(['a'], 1), '---\n# mine\na: 1\n'],
  [
    'adds to a flow mapping',
    'l:\n- {id: a}  # x\n',
    assign(['l', 0, 'n'], 1),
    "l:\n- {id: a, 'n': 1}  # x\n",
  ],
  [
    'inserts at the indent of the list',
    'l:\n    - a # x\n    - b\n',
    insert(['l', 1], { p: 1, q: 2 }),
    'l:\n    - a # x\n    - p: 1\n      q: 2\n    - b\n',
  ],
  ["removes an item's first key", '- a: 1\n  b: 2\n', remove(0, 'a'), '- b: 2\n'],
  ['removes an item and one blank line', '- a\n\n- b\n\n- c\n', remove(1), '- a\n\n- c\n'],
  ['removes the last entry of a block', 'a:\n  b: 1\nc: 2\n', remove('a', 'b'), 'a: {}\nc: 2\n'],
  [
    'moves comments with their item',
    'l:\n  # one\n  - a\n\n  # two\n  - b # 2\nz: 1',
    swap('l', 0),
    'l:\n  # two\n  - b # 2\n\n  # one\n  - a\nz: 1',
  ],
  [
    'overrides a merged key in place',
    'a: &a {m: 1}\nb:\n  <<: *a\n',
    assign(['b', 'm'], 2),
    'a: &a {m: 1}\nb:\n  <<: *a\n  m: 2\n',
  ],
  [
    'leaves the users of an anchor as they were',
    'a: &a {m: 1}\nb:\n  <<: *a\n',
    assign(['a', 'm'], 2),
    'a: &a {m: 2}\nb:\n  <<: {m: 1}\n',
  ],
  [
    'gives an alias its own copy',
    'a: &a {m: 4.10}\nb: *a\n',
    assign(['b', 'e'], 2),
    "a: &a {m: 4.10}\nb:\n  m: '4.10'\n  e: 2\n",
  ],
  [
    'removes a merged key',
    'a: &a {m: 1, e: 2}\nb:\n  <<: *a\n',
    remove('b', 'm'),
    'a: &a {m: 1, e: 2}\nb:\n  e: 2\n',
  ],
  ['removes an anchor that is in use', '- &a {m: 1}\n- *a\n', remove(0), '- {m: 1}\n'],
  [
    'moves an alias above its anchor',
    '- &a x\n- *a\n- z\n- *a\n',
    swap(1),
    '- &a x\n- z\n- *a\n- *a\n',
  ],
  [
    'moves an anchor below its alias',
    '- &a {m: 1}\n- [*a]\n- *a\n',
    swap(0),
    '- [{m: 1}]\n- &a {m: 1}\n- *a\n',
  ],
  [
    'leaves the key and its spacing',
    '"a":   &x "1"  # c\n',
    assign(['a'], 'y'),
    '"a":   \'y\'  # c\n',
  ],
  ['keeps a list on one line', 'a: [x]  # c\n', assign(['a'], ['p', 'q']), 'a: [p, q]  # c\n'],
  [
    'keeps mixed line endings, and ends new lines as their neighbour does',
    'a:\r\n  b: 1\r\nc:\n  d: 1\n',
    assign(['a', 'e'], 'x\nz\n'),
    'a:\r\n  b: 1\r\n  e: |\r\n    x\r\n    z\r\nc:\n  d: 1\n',
  ],
  ['removes a CRLF line', '- a\r\n\r\n- b\r\n\r\n- c\n', remove(1), '- a\r\n\r\n- c\n'],
  ['moves CRLF comments', '- a\r\n# two\r\n- b\n', swap(0), '# two\r\n- b\r\n- a\n'],
  [
    'edits after a list and a text that go on unindented',
    't:\n  c: [a,\nb\n]\n  p: "x\nz"\n  m: old\n',
    assign(['t', 'm'], 'new'),
    't:\n  c: [a,\nb\n]\n  p: "x\nz"\n  m: new\n',
  ],
  [
    'edits inside a list that goes on unindented',
    't:\n  c: [a,\nb, d\n]\n',
    insert(['t', 'c', 2], 'c'),
    't:\n  c: [a,\nb, c, d\n]\n',
  ],
  ["keeps a neighbour's comment in brackets", '[a, # one\n b]', remove(1), '[a, # one\n ]'],
  [
    "keeps the comment under an item's first key",
    '- a: 1\n  # why\n  b: 2\n',
    remove(0, 'a'),
    '- \n  # why\n  b: 2\n',
  ],
  [
    'adds after a block that keeps its blank lines',
    'a: |+\n  x\n\n',
    assign(['b'], 1),
    'a: |+\n  x\n\nb: 1\n',
  ],
  [
    'adds after an entry with no value',
    'a:\n  b: # c\n',
    assign(['a', 'd'], 1),
    'a:\n  b: # c\n  d: 1\n',
  ],
  ['passes over an empty document', '---\n---\na: 1\n', assign(['a'], 2), '---\n---\na: 2\n'],
])('%s', (_, before, change, after) => {
  expect(editYaml(before, [change])).toBe(after);
});

test('any changes to any layout read back as the same changes to the data', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab \n\t#:-"\'{}[],&*|語'), maxLength: 12 });
  const stage = fc.record({ id: text, prompt: text, after: fc.array(text, { maxLength: 2 }) });
  const index = fc.nat(1);
  const change = fc.oneof(
    fc
      .tuple(
        index,
        fc.constantFrom('id', 'prompt', 'after', 'new'),
        fc.option(text, { nil: undefined }),
      )
      .map(([at, key, value]) => assign(['stages', at, key], value)),
    fc.tuple(fc.nat(2), stage).map(([at, value]) => insert(['stages', at], value)),
    index.map((at) => remove('stages', at)),
    index.map((at) => swap('stages', at)),
  );
  const layout = fc.constantFrom<(data: object) => string>(
    (data) => toYaml(data),
    (data) => JSON.stringify(data, null, 2),
    (data) => toYaml(data).replace(/\n/g, (_, at) => (at % 2 ? '\n' : '\r\n')),
    ({ stages, also }) =>
      `stages: [\n${stages.map((each) => JSON.stringify(each)).join(', # x\n')}\n]\n${toYaml({ also })}`,
    (data) => dump(data, { indent: 4, seqNoIndent: true, lineWidth: 12 }),
  );
  fc.assert(
    fc.property(
      stage,
      stage,
      fc.array(change, { maxLength: 2 }),
      layout,
      (one, two, changes, write) => {
        // The repeats come out as aliases in the last layout.
        const data = { stages: [one, two, one, two], also: two };
        const edited = editYaml(`# top\n${write(data)}\n# end\n`, changes);
        expect(readYaml(edited)).toEqual(changes.reduce(changeData, data));
        expect(edited).toMatch(/^# top\n[^]*# end\n$/);
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});
