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
  for (const line of answer.split('\n').reverse()) {
    const bare = line.replace(/[*_`#]+/g, ' ').trim();
    const labelled = /^(?:[->] +)?(?:final +)?verdict *:(.*)$/i.exec(bare)?.[1];
    // A label with anything after it counts, so `VERDICT: FAIL, since…` overrules an earlier PASS.
    if (labelled?.trim()) return normaliseVerdict(labelled);
    if (/^[\p{L}\p{N}][\p{L}\p{N} -]*[.!]?$/u.test(bare) && known.has(normaliseVerdict(bare))) {
      return normaliseVerdict(bare);
    }
  }
  return undefined;
}
