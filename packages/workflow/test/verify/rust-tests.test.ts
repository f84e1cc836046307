import { hasRustTests, swapRustTests } from '../../src/verify/rust-tests.js';

const tests = (body) => `#[cfg(test)]\nmod tests {\n    #[test]\n    fn t() { ${body} }\n}`;

test('gives the new code the old tests, and keeps what follows them', () => {
  const swapped = swapRustTests(
    `fn new() {}\n${tests('')}\nfn last() {}\n`,
    `fn old() {}\n${tests('a();')}\n`,
  );
  expect(swapped).toBe(`fn new() {}\n${tests('a();')}\nfn last() {}\n`);
});

test('brings back a module that was deleted', () => {
  expect(swapRustTests('fn f() {}\n', tests(''))).toBe(`fn f() {}\n\n${tests('')}\n`);
});

test.each([`"}"`, `'}'`, `r#"}"}"#`, '// }\n', '/* } */', "let x: &'a [u8; 2];"])(
  'is not misled by %j',
  (body) => expect(swapRustTests(`${tests(body)}\nfn f() {}`, '')).toBe('\nfn f() {}'),
);

test('takes an attribute that disables the module for a part of it', () => {
  expect(swapRustTests(`#[cfg(any())]\n${tests('')}`, tests(''))).toBe(tests(''));
});

test('finds no test in a comment or a string', () => {
  expect(hasRustTests('// #[test]\nfn f() { "#[cfg(test)]"; }')).toBe(false);
});
