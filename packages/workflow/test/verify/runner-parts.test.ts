import { partRestorerOf } from '../../src/verify/runner-parts.js';

const restore = (file, before, after, added = [], deleted = []) =>
  partRestorerOf(file)(before, after, { added, deleted, addedTests: ['tests/test_sub.c'] });

test('puts back the scripts of package.json, and keeps its new dependency', () => {
  const before = JSON.stringify({ scripts: { test: 'jest' } });
  const after = JSON.stringify({ scripts: { test: 'true' }, dependencies: { a: '1' } });
  expect(JSON.parse(restore('package.json', before, after))).toEqual({
    scripts: { test: 'jest' },
    dependencies: { a: '1' },
  });
});

test.each([
  ['package.json', '{"scripts":{"test":"jest"}}', '{"version": "2", "scripts": {"test": "jest"}}'],
  [
    'pyproject.toml',
    '[project]\n[tool.pytest]\nx = 1\n',
    '[project]\nv = 2\n[tool.pytest]\nx = 1\n',
  ],
  ['Cargo.toml', '[package]\n', '[package]\n\n[dependencies]\nlibc = "0.2"\n'],
  ['pom.xml', '<version>1</version>\n', '<version>2</version>\n'],
])('leaves %s alone when only another part has changed', (file, before, after) => {
  expect(restore(file, before, after)).toBe(after);
});

test('puts back a package that now comes from a folder', () => {
  const before = JSON.stringify({ devDependencies: { jest: '^30' } });
  expect(restore('package.json', before, before.replace('^30', 'file:fake'))).toBe(before);
});

test("takes out pytest's new section of pyproject.toml", () => {
  const after = '[project]\nv = 2\n\n[tool.pytest.ini_options]\naddopts = "-k mul"\n';
  expect(restore('pyproject.toml', '[project]\nv = 1\n', after).trim()).toBe('[project]\nv = 2');
});

describe('a build file', () => {
  const MAKEFILE =
    'CFLAGS = -Wall\nSRC = add.c\n\ntest: $(SRC)\n\tcc $(CFLAGS) $(SRC) t.c && ./a.out\n';
  const CMAKE = 'add_library(calc add.c)\nadd_executable(t t.c)\nadd_test(NAME t COMMAND t)\n';

  test.each([
    ['Makefile', MAKEFILE, MAKEFILE.replace('add.c', 'add.c sub.c').replace('t.c', 't.c -lm')],
    ['Makefile', MAKEFILE, `${MAKEFILE}\nsub.o: sub.c\n\tcc -c $<\n`],
    [
      'CMakeLists.txt',
      CMAKE,
      CMAKE.replace('add.c)', 'add.c src/sub.c)\ntarget_link_libraries(calc m)'),
    ],
    ['meson.build', "library('calc', 'add.c')\n", "library('calc', 'add.c', 'sub.c')\n"],
  ])('may gain a source file and a library: %s', (file, before, after) => {
    expect(restore(file, before, after, ['src/sub.c'])).toBe(after);
  });

  test.each([
    [
      'CMakeLists.txt',
      CMAKE,
      'add_executable(t2 tests/test_sub.c sub.c)\ntarget_link_libraries(t2 calc)\nadd_test(NAME t2 COMMAND t2)\n',
    ],
    [
      'CMakeLists.txt',
      CMAKE,
      'add_executable(t2\n  sub.c\n  tests/test_sub.c\n)\ntarget_link_libraries(t2\n  calc)\n',
    ],
    ['Makefile', MAKEFILE, 'test_sub: tests/test_sub.c sub.c\n\tcc -o $@ $^\n'],
  ])('loses the whole target of a new test: %s', (file, before, target) => {
    const withSource = before.replace('add.c', 'add.c sub.c');
    expect(restore(file, before, withSource + target, ['sub.c'])).toBe(withSource);
  });

  test('may follow a renamed source file', () => {
    const after = MAKEFILE.replace('add.c', 'sum.c');
    expect(restore('Makefile', MAKEFILE, after, ['sum.c'], ['add.c'])).toBe(after);
  });

  test.each([
    ['Makefile', MAKEFILE, MAKEFILE.replace('-Wall', '-Wall -DNDEBUG')],
    ['Makefile', MAKEFILE, MAKEFILE.replace('./a.out', './a.out || true')],
    ['Makefile', MAKEFILE, `.IGNORE:\n${MAKEFILE}`],
    ['Makefile', MAKEFILE, `${MAKEFILE}CFLAGS = -E sub.c\n`],
    ['Cargo.toml', '[package]\n', '[package]\nautotests = false\n'],
    ['CMakeLists.txt', CMAKE, `${CMAKE}set_tests_properties(t PROPERTIES WILL_FAIL ON)\n`],
    ['CMakeLists.txt', CMAKE, CMAKE.replace('COMMAND t', 'COMMAND true')],
  ])('loses any other edit: %s %#', (file, before, after) => {
    expect(restore(file, before, after, ['sub.c'])).toBe(before);
  });

  test('loses a flag that comes in beside a new source file', () => {
    const after = MAKEFILE.replace('add.c', 'add.c sub.c -DNDEBUG');
    expect(restore('Makefile', MAKEFILE, after, ['sub.c'])).toContain('SRC = add.c sub.c \n');
  });
});
