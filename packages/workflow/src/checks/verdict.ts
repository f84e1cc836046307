/** Words that are a verdict even with no label before them. Any other word alone is just a word. */
const WELL_KNOWN = [
  'PASS',
  'PASS_WITH_WARNINGS',
  'FAIL',
  'FAILED',
  'REJECT',
  'REJECTED',
  'INCONCLUSIVE',
];

const LABELLED = /^[^\p{L}]*(?:(?:final|overall|review|my|the) +)*verdict *:(.+)$/iu;
const ALONE = /^[\p{L}\p{N}][\p{L}\p{N} -]*[.!]?$/u;
const REASON = / +[-–—] +| *\(|\. +/;

export function normaliseVerdict(text: string): string {
  return (text.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_');
}

/** The answer's last verdict, normalised. */
export function lastVerdict(answer: string, passing: readonly string[]): string | undefined {
  const known = new Set([...WELL_KNOWN, ...passing.map(normaliseVerdict)]);
  let own: string | undefined;
  let quoted: string | undefined;
  let fenced = false;
  for (const line of answer.split('\n')) {
    if (/^\s*(?:```|~~~)[^`]*$/.test(line)) fenced = !fenced;
    const bare = line.replace(/[*_`#\p{So}\p{Variation_Selector}]+/gu, ' ').trim();
    // A label with anything after it counts, so `VERDICT: FAIL, since…` overrules an earlier PASS.
    const labelled = LABELLED.exec(bare)?.[1];
    // Python's `pass`, a test runner's `PASS` or a quoted instruction is not the reviewer's word.
    const isQuoted = fenced || /^(?: {4}|\t| *>)/.test(line);
    if (labelled === undefined) {
      if (!isQuoted && ALONE.test(bare) && known.has(normaliseVerdict(bare)))
        own = normaliseVerdict(bare);
    } else if (isQuoted) quoted = withoutReason(labelled, known);
    else own = withoutReason(labelled, known);
  }
  return own ?? quoted;
}

/** `PASS - no issues` is a pass; `PASS (or FAIL)` and `PASS was the hope` are not. */
function withoutReason(text: string, known: ReadonlySet<string>): string {
  const whole = normaliseVerdict(text);
  const [first = '', ...reason] = text.split(REASON).map(normaliseVerdict);
  const isTorn = reason.some((words) => words.split('_').includes('FAIL'));
  return known.has(whole) || !known.has(first) || isTorn ? whole : first;
}
