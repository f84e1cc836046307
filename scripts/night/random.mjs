import fc from 'fast-check';

/** Choices that follow from a seed. */
export function seeded(seed) {
  const [numbers] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(999_999))), { seed, numRuns: 1 });
  const fraction = () => numbers.next().value / 1e6;
  return {
    fraction,
    chance: (odds) => fraction() < odds,
    pick: (items) => items[Math.floor(fraction() * items.length)],
  };
}
