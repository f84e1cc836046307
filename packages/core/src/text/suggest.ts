import damerauLevenshtein from 'damerau-levenshtein';

/** A sentence that offers the closest of `candidates`, with a leading space; empty if none is close. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const best = closest(word, candidates);
  return best === undefined ? '' : ` Did you mean '${best}'?`;
}

export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= bestDistance) continue;
    // Two swapped neighbours count as one edit, since that is the commonest slip.
    const distance = damerauLevenshtein(
      typed.slice(0, 64),
      candidate.toLowerCase().slice(0, 64),
    ).steps;
    if (distance >= bestDistance) continue;
    best = candidate;
    bestDistance = distance;
  }
  return best;
}
