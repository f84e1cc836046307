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

export function normaliseVerdict(text: string): string {
  return (text.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_');
}

/** The answer's last verdict, normalised. */
export function lastVerdict(answer: string, passing: readonly string[]): string | undefined {
  const known = new Set([...WELL_KNOWN, ...passing.map(normaliseVerdict)]);
  let verdict: string | undefined;
  let fenced = false;
  for (const line of answer.split('\n')) {
    if (/^\s*(?:```|~~~)[^`]*$/.test(line)) fenced = !fenced;
    const bare = line.replace(/[*_`#]+/g, ' ').trim();
    // A label with anything after it counts, so `VERDICT: FAIL, since…` overrules an earlier PASS.
    const labelled = /^(?:[->] +)?(?:final +)?verdict *:(.+)$/i.exec(bare)?.[1];
    // Python's `pass`, or a test runner's `PASS`, in quoted code is not the reviewer's word.
    const isCode = fenced || /^(?: {4}|\t)/.test(line);
    const isAlone =
      /^[\p{L}\p{N}][\p{L}\p{N} -]*[.!]?$/u.test(bare) && known.has(normaliseVerdict(bare));
    if (labelled !== undefined || (isAlone && !isCode))
      verdict = normaliseVerdict(labelled ?? bare);
  }
  return verdict;
}
