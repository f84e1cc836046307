import fc from 'fast-check';

/** Choices that follow from a seed. */
export function seeded(seed) {
  const [numbers] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(999_999))), { seed, numRuns: 1 });
  const fraction = () => numbers.next().value / 1e6;
  const below = (count) => Math.floor(fraction() * count);
  return {
    fraction,
    chance: (odds) => fraction() < odds,
    pick: (items) => items[below(items.length)],
    /** Deals each of `cards` once, and from then on reshuffles them with `blanks`. */
    deck(cards, blanks = []) {
      const left = [...cards];
      return () => {
        if (left.length === 0) left.push(...cards, ...blanks);
        return left.splice(below(left.length), 1)[0];
      };
    },
  };
}
