import { expect, test } from '@jest/globals';
import { GLOBAL_OPTIONS } from '../../src/args/option.js';
import { readCommandLine } from '../../src/args/command-line.js';
import { ALL_OPTIONS, ENTRIES } from '../../src/declarations/index.js';

const COMMANDS = ENTRIES.flatMap((entry) => entry.subcommands ?? entry);
const OPTIONS = COMMANDS.flatMap(({ options = {} }) => Object.entries(options));

test('commands that share the name of an option spell it alike', () => {
  const form = ({ value, short, abbreviates }) => [Boolean(value), short, abbreviates].join();
  const odd = OPTIONS.filter(
    ([name, spec]) => name in GLOBAL_OPTIONS || form(spec) !== form(ALL_OPTIONS[name]),
  );
  expect(odd).toEqual([]);
});

test('each short option stands for its own name', () => {
  for (const [name, { short }] of OPTIONS.filter(([, spec]) => spec.short)) {
    expect([...readCommandLine([`-${short}`, 'x']).given.keys()]).toEqual([name]);
  }
});

test('no word names two commands', () => {
  const words = ENTRIES.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  expect(words).toEqual([...new Set(words)]);
});

test('help is ASCII, whose width the bundle can measure', () => {
  const texts = [
    ...[...ENTRIES, ...COMMANDS].map(({ summary }) => summary),
    ...OPTIONS.map(([, { describe }]) => describe),
  ];
  expect(texts.filter((text) => !/^[ -~]+$/.test(text))).toEqual([]);
});

test('an option that repeats leaves it to the help to say so', () => {
  const texts = OPTIONS.filter(([, { repeats }]) => repeats).map(([, spec]) => spec.describe);
  expect(texts).not.toEqual([]);
  expect(texts.filter((text) => /may repeat/i.test(text))).toEqual([]);
});

test('no operand has the name of an option, which yargs would confuse it with', () => {
  const clashes = COMMANDS.flatMap(({ operands = [], options = {} }) =>
    operands.filter(
      ({ name }) => name in options || (name in ALL_OPTIONS && !ALL_OPTIONS[name].value),
    ),
  );
  expect(clashes).toEqual([]);
});
