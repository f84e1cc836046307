import { OPERATIONAL_KINDS } from '@cli-router/core/internal';
import { nextFallback } from '@cli-router/policy';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';

const OTHER_KINDS = [
  'command_failed',
  'unsupported_model',
  'extraction_failed',
  'configuration_error',
  'command_not_found',
  'check_failed',
  'merge_conflict',
  'budget_exceeded',
  'interrupted',
];

const policies = fc.record({
  fallbacks: fc.array(fc.record({ on: fc.subarray([...OPERATIONAL_KINDS]) }), { maxLength: 6 }),
  cap: fc.option(fc.nat(4), { nil: undefined }),
});

test('a failure of the work never falls back', () => {
  fc.assert(
    fc.property(policies, fc.constantFrom(...OTHER_KINDS), (policy, kind) => {
      expect(nextFallback(policy, { from: 0, started: 0 }, kind)).toBeUndefined();
    }),
    { seed: 1 },
  );
});

test('a chain of failures takes exactly the fallbacks that one scan in order allows', () => {
  const failures = fc.array(fc.constantFrom(...OPERATIONAL_KINDS), { minLength: 7, maxLength: 7 });
  fc.assert(
    fc.property(policies, failures, (policy, kinds) => {
      const expected = [];
      for (const [index, { on }] of policy.fallbacks.entries()) {
        if (expected.length < (policy.cap ?? Infinity) && on.includes(kinds[expected.length]))
          expected.push(index);
      }
      const taken = [];
      for (const kind of kinds) {
        const next = nextFallback(
          policy,
          { from: (taken.at(-1) ?? -1) + 1, started: taken.length },
          kind,
        );
        if (!next) break;
        taken.push(next.index);
      }
      expect(taken).toEqual(expected);
    }),
    { seed: 1, numRuns: 500 },
  );
});
