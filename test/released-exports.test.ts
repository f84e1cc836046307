import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { exportsOf } from './support/exports.js';

const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));
const released = JSON.parse(fs.readFileSync(here('support/released-exports.json'), 'utf8'));
const today = exportsOf(here('..'), Object.keys(released));

test.each(Object.keys(released))('%s has every export that 0.3.3 had', (name) => {
  const isKept = (entry: string) =>
    today[name].includes(entry) || today[name].includes(entry.replace(/^type /, ''));
  expect(released[name].filter((entry) => !isKept(entry))).toEqual([]);
});
