// Rust keeps unit tests in the source files that they test.

interface Span {
  readonly start: number;
  readonly end: number;
}

/** Comments, strings and characters, in which a brace means nothing, and then what does mean something. */
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|\bb?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\[^']+|\\'|[^'\\])'|(?<mark>#\[(?:cfg\((?:all\()?test\b[^\]]*|(?:\w+::)?test\b[^\]]*)\])|[{}[\];]/g;

/** The text of `code` with the tests of `tests` in place of its own. */
export function swapRustTests(code: string, tests: string): string {
  const own = testItems(code);
  const wanted = testItems(tests).map(({ start, end }) => tests.slice(start, end));
  // In the same place where that is possible, since an item may lie inside a module.
  const swapped = own.reduceRight((text, { start, end }, at) => {
    const item = wanted[at - own.length + wanted.length] ?? '';
    // The checks may include `cargo fmt`, which allows no empty lines where an item was.
    const head = item === '' ? text.slice(0, start).trimEnd() : text.slice(0, start);
    return head + item + text.slice(end);
  }, code);
  const extra = wanted.slice(0, Math.max(wanted.length - own.length, 0));
  return swapped + extra.map((item) => `\n${item}\n`).join('');
}

export function hasRustTests(code: string): boolean {
  return testItems(code).length > 0;
}

/** For each added file that has most of the tests of a deleted one, the text of that. Both map names to texts. */
export function movedRustTests(
  deleted: ReadonlyMap<string, string>,
  added: ReadonlyMap<string, string>,
): Map<string, string> {
  const moved = new Map<string, string>();
  for (const text of deleted.values()) {
    const old = testFunctions(text);
    const heir = [...added].find(
      ([, code]) =>
        testFunctions(code).filter((name) => old.includes(name)).length > old.length / 2,
    );
    if (heir) moved.set(heir[0], text);
  }
  return moved;
}

function testFunctions(code: string): string[] {
  return testItems(code).flatMap(
    ({ start, end }) => code.slice(start, end).match(/\bfn \w+/g) ?? [],
  );
}

/** Each item under `#[cfg(test)]` or `#[test]`, with the attributes that stand before that one. */
function testItems(code: string): Span[] {
  const spans: Span[] = [];
  let start: number | undefined;
  let depth = 0;
  for (const { 0: token, index, groups } of code.matchAll(TOKEN)) {
    if (start === undefined) {
      if (groups?.mark) start = index - attributesBefore(code, index).length;
      continue;
    }
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
    if (depth === 0 && (token === '}' || token === ';')) {
      spans.push({ start, end: index + 1 });
      start = undefined;
    }
  }
  return spans;
}

function attributesBefore(code: string, index: number): string {
  return /(?:#\[[^\]]*\]\s*)*$/.exec(code.slice(Math.max(index - 500, 0), index))?.[0] ?? '';
}
