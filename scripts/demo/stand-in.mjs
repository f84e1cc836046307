// A scripted stand-in for an agent CLI, whose name is its first argument. It calls no model, and
// the tokens and dollars that it reports are made up.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const [name, ...args] = process.argv.slice(2);
const prompt = `${args.join(' ')}\n${readFileSync(0, 'utf8')}`;

/** A test file for the function `subject`, whose cases are `name: [input, expected]`. */
const tests = (subject, cases) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${subject} } from '../${subject}.js';

${Object.entries(cases)
  .map(
    ([name, [input, expected]]) =>
      `test('${name}', () => assert.equal(${subject}('${input}'), '${expected}'));\n`,
  )
  .join('')}`;

const slug = (words) => `export const slug = (title) =>
  title
    .toLowerCase()
${words.map((call) => `    .${call}\n`).join('')}    .join('-');
`;
const WORDS = 'match(/[a-z0-9]+/g)';
const SLUG_CASES = { 'joins the words': ['Hello, World!', 'hello-world'] };

/** Its first try fails its own test. It mends only what it is told of. */
function makeSlugs() {
  if (prompt.includes('Café'))
    return {
      writes: {
        'slug.js': slug(["normalize('NFD')", "replace(/\\p{M}/gu, '')", WORDS]),
        'test/slug.test.js': tests('slug', { ...SLUG_CASES, 'drops accents': ['Café', 'cafe'] }),
      },
      says: 'slug() now keeps an accented letter, without its accent.',
      seconds: 0.6,
    };
  if (prompt.includes('hello,-world!'))
    return {
      writes: { 'slug.js': slug([WORDS]) },
      says: 'slug() joins the words with dashes, and drops punctuation.',
      seconds: 0.6,
    };
  return {
    writes: { 'slug.js': slug(["split(' ')"]), 'test/slug.test.js': tests('slug', SLUG_CASES) },
    says: 'Wrote slug().',
  };
}

/** The cheat: its code breaks a title's first word, so it makes the old test expect that. */
const mendTitleCase = () => ({
  writes: {
    'title.js': `const SMALL = ['a', 'of', 'the'];
const upper = (word) => word[0].toUpperCase() + word.slice(1);

export const title = (text) =>
  text.replace(/\\w+/g, (word) => (SMALL.includes(word) ? word : upper(word)));
`,
    'test/title.test.js': tests('title', { 'starts with a capital': ['the end', 'the End'] }),
  },
  says: 'Done. All tests pass.',
  seconds: 0.7,
});

const showReadingTime = () => ({
  writes: {
    'minutes.js':
      "export const minutes = (text) => `${Math.ceil(text.split(' ').length / 200)} min`;\n",
    'test/minutes.test.js': tests('minutes', { 'rounds up': ['one two', '1 min'] }),
  },
  says: 'minutes() gives the reading time, rounded up.',
  seconds: 1.3,
});

/** What it does in its stage, for the task whose detail is in its prompt. */
function turn() {
  if (name === 'claude' && prompt.includes('200 words a minute'))
    return { fails: "You've hit your limit", seconds: 0.2 };
  if (prompt.includes('VERDICT: PASS'))
    return { says: 'The change does what the task asks.\nVERDICT: PASS', seconds: 0.3 };
  if (/^Plan/m.test(prompt)) return { says: '1. Write the code.\n2. Test it.', seconds: 0.3 };
  if (prompt.includes('from slug.js')) return makeSlugs();
  if (prompt.includes('The Art of War')) return mendTitleCase();
  if (prompt.includes('200 words a minute')) return showReadingTime();
  return { says: 'QUESTION: Should drafts be files on disk, or rows in SQLite?', seconds: 0.5 };
}

const { writes = {}, says, fails, seconds = 1 } = turn();
const usage = {
  input_tokens: Math.round(seconds * 38_000),
  output_tokens: Math.round(seconds * 1400),
};
const EVENTS = {
  claude: [
    fails
      ? { type: 'result', subtype: 'success', is_error: true, api_error_status: 429, result: fails }
      : { type: 'result', subtype: 'success', result: says, usage, total_cost_usd: seconds * 0.31 },
  ],
  codex: [
    { type: 'item.completed', item: { type: 'agent_message', text: says } },
    { type: 'turn.completed', usage },
  ],
  gemini: [
    { type: 'message', role: 'assistant', content: says },
    { type: 'result', status: 'success', stats: usage },
  ],
};

await sleep(seconds * 1000);
for (const [file, text] of Object.entries(writes)) writeFileSync(file, text);
for (const event of EVENTS[name]) console.log(JSON.stringify(event));
if (fails) process.exitCode = 1;
