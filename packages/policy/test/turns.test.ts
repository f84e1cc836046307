import { OPERATIONAL_KINDS } from '@cli-router/core/internal';
import { expect, test } from '@jest/globals';
import { canSkip, firstTurn, nextTurn, type Turn, type TurnEnding } from '../src/index.js';

type Route = { name: string };
const DOWN: TurnEnding = { kind: 'transport_failure' };
const COOLING: TurnEnding = { ...DOWN, skipped: true };

function walk(endings: TurnEnding[], cap?: number) {
  const list = { fallbacks: ['b', 'c'].map((name) => ({ name, on: OPERATIONAL_KINDS })), cap };
  let turn: Turn<Route> | undefined = firstTurn({ name: 'a' });
  let names = '';
  for (const ending of endings) {
    names += turn!.route.name;
    if (ending.skipped) expect(canSkip<Route>(list, turn!, ending.kind)).toBe(true);
    turn = nextTurn<Route>(list, turn!, ending);
  }
  return names + (turn?.route.name ?? '.');
}

test.each<[string, TurnEnding[], number | undefined, string]>([
  ['each route has one turn', [DOWN, DOWN, DOWN], undefined, 'abc.'],
  [
    'routes that were cooling down come last',
    [COOLING, COOLING, DOWN, DOWN, DOWN],
    undefined,
    'abcab.',
  ],
  ['but not past the cap', [COOLING, COOLING, DOWN, DOWN], 1, 'abca.'],
  ['nor after the work failed', [COOLING, { kind: 'command_failed' }], undefined, 'ab.'],
  [
    'a limit with a known end does not come again',
    [{ kind: 'usage_limit', skipped: true }, DOWN, DOWN],
    undefined,
    'abc.',
  ],
  ['a second try does not count to the cap', [DOWN, { ...DOWN, answered: true }, DOWN], 2, 'abbc'],
])('%s', (_, endings, cap, order) => {
  expect(walk(endings, cap)).toBe(order);
});

test('unattended work gives an unknown error one more try, if its probe was answered', () => {
  const passing: TurnEnding = { kind: 'command_failed', answered: true };
  expect(walk([passing])).toBe('a.');
  expect(walk(Array(2).fill({ ...passing, unattended: true }))).toBe('aa.');
});
