import { oneLine } from '@cli-router/core/internal';
import { answerLines } from './answer-lines.js';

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

const LABELLED =
  /^[^\p{L}]*(?:(?:final|overall|review|my|the) +)*verdict *(?:$|(?::|[-–—=] |is\b:?)(.*)$)/iu;
/** A label in words of the agent's own, such as `Revised verdict (round 2): FAIL` or a table's row. */
const LOOSELY_REJECTED =
  /\bverdict\b(?:[^\p{L}(]*\([^)]*\))?[^\p{L}]*\b(FAIL(?:ED)?|REJECT(?:ED)?)\b/iu;
const ALONE = /^[\p{L}\p{N}][\p{L}\p{N} -]*[.!]?$/u;
const REASON = / +[-–—] +| *\(|\. +/;

/** What is wrong with an answer's verdict; `undefined` if it passes. */
export function verdictProblem(answer: string, passing: readonly string[]): string | undefined {
  const verdict = lastVerdict(answer, passing);
  if (verdict === undefined) return 'the answer has no verdict line';
  return passing.map(normaliseVerdict).includes(verdict)
    ? undefined
    : `it is ${oneLine(verdict, 80)}`;
}

function normaliseVerdict(text: string): string {
  return (text.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_');
}

/**
 * The answer's verdict, normalised. The last labelled one outranks any bare `PASS`, which may be a
 * test runner's or one area's. A bare rejection stands unless a labelled verdict follows it.
 */
export function lastVerdict(answer: string, passing: readonly string[]): string | undefined {
  const passes = new Set(passing.map(normaliseVerdict));
  const known = new Set([...WELL_KNOWN, ...passes]);
  const lines = answerLines(answer)
    .map(({ text, isQuoted }) => ({ bare: withoutMarkup(text), isQuoted }))
    .filter(({ bare }) => bare !== '');
  let own: string | undefined;
  let isLabelled = false;
  // From a label that is quoted or loose, which outranks only a bare pass.
  let weak: string | undefined;
  for (const [at, { bare, isQuoted }] of lines.entries()) {
    const label = LABELLED.exec(bare);
    // A label with anything after it counts, so `VERDICT: FAIL, since…` overrules an earlier PASS.
    const value = label && (label[1]?.trim() ? label[1] : lines[at + 1]?.bare);
    const loose = LOOSELY_REJECTED.exec(bare)?.[1];
    if (value && isQuoted) weak = withoutReason(value, known);
    else if (value) [own, isLabelled] = [withoutReason(value, known), true];
    else if (loose) weak = normaliseVerdict(loose);
    else if (!isQuoted && ALONE.test(bare) && known.has(normaliseVerdict(bare))) {
      const word = normaliseVerdict(bare);
      if (own === undefined || (passes.has(own) && !word.startsWith('PASS') && !passes.has(word)))
        own = word;
    }
  }
  const isFirm = own !== undefined && (isLabelled || !passes.has(own));
  return isFirm ? own : (weak ?? own);
}

function withoutMarkup(line: string): string {
  return line.replace(/[*_`#\p{So}\p{Variation_Selector}]+/gu, ' ').trim();
}

/** `PASS - no issues` is a pass; `PASS (or FAIL)` and `PASS was the hope` are not. */
function withoutReason(text: string, known: ReadonlySet<string>): string {
  const whole = normaliseVerdict(text);
  const [first = '', ...reason] = text.split(REASON).map(normaliseVerdict);
  const isTorn = reason.some((words) => words.split('_').includes('FAIL'));
  return known.has(whole) || !known.has(first) || isTorn ? whole : first;
}
