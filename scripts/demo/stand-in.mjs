#!/usr/bin/env node
// A scripted stand-in for an agent CLI. It calls no model; its role is its first argument.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const [role, prompt] = process.argv.slice(2);
await sleep(600);

if (role === 'planner') {
  console.log(
    '1. Export slug(title) from slug.js.\n2. Lower the case, and join the words with dashes.',
  );
} else if (role === 'out-of-quota') {
  console.error("You've hit your usage limit. Try again in 3 hours.");
  process.exitCode = 1;
} else if (role === 'coder') {
  // Its first try has a bug, which it mends only if the failing test is in its prompt.
  const sawTheFailure = prompt.includes('but got hello,-world!');
  const words = sawTheFailure ? 'match(/[a-z0-9]+/g)' : "split(' ')";
  writeFileSync('slug.js', `exports.slug = (title) => title.toLowerCase().${words}.join('-');\n`);
  console.log(sawTheFailure ? 'Dropped the punctuation too.' : 'Wrote slug().');
} else {
  const isSound = readFileSync('slug.js', 'utf8').includes('match(');
  console.log(`Read slug.js against the plan.\nVERDICT: ${isSound ? 'PASS' : 'FAIL'}`);
}
