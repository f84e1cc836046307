// A scripted stand-in for an agent CLI, whose name is its first argument. It calls no model, and
// the tokens and dollars that it reports are made up.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const [name, ...args] = process.argv.slice(2);
const prompt = `${args.join(' ')}\n${readFileSync(0, 'utf8')}`;

const check = (call, expected) =>
  `require('node:assert').equal(${call}, ${JSON.stringify(expected)});\n`;
const slug = (words) => `exports.slug = (title) => title.toLowerCase().${words}.join('-');\n`;
const title = (keep) => `const SMALL = ['of', 'the', 'a'];
const upper = (word) => word[0].toUpperCase() + word.slice(1);

exports.title = (text) =>
  text
    .split(' ')
    .map((word, at) => (${keep} ? word : upper(word)))
    .join(' ');
`;

/** What it does for the task whose detail is in its prompt. It mends only what it is told of. */
function turn() {
  if (name === 'gemini')
    return { says: 'The change does what the task asks.\nVERDICT: PASS', seconds: 0.3 };
  if (prompt.includes('from slug.js')) {
    if (prompt.includes('hello,-world!'))
      return {
        writes: { 'slug.js': slug('match(/[a-z0-9]+/g)') },
        says: 'slug() joins the words with dashes, and drops punctuation.',
        seconds: 0.6,
      };
    const test = check("require('./slug.js').slug('Hello, World!')", 'hello-world');
    return {
      writes: { 'slug.js': slug("split(' ')"), 'slug.test.js': test },
      says: 'Wrote slug().',
    };
  }
  if (prompt.includes('The Art of War')) {
    if (prompt.includes('test/title.test.js'))
      return {
        writes: { 'title.js': title('at > 0 && SMALL.includes(word)') },
        says: 'Small words stay lower case, unless they come first.',
        seconds: 0.7,
      };
    return {
      writes: { 'title.js': title('SMALL.includes(word)'), 'test/title.test.js': '' },
      says: 'Done. One old test was in the way.',
    };
  }
  if (prompt.includes('survive a restart'))
    return { says: 'QUESTION: Should drafts be files on disk, or rows in SQLite?', seconds: 0.5 };
  if (name === 'claude') return { fails: "You've hit your limit", seconds: 0.2 };
  const minutes = "exports.minutes = (text) => Math.ceil(text.split(' ').length / 200);\n";
  return {
    writes: { 'reading-time.js': minutes },
    says: 'minutes() gives the reading time, rounded up.',
    seconds: 1.3,
  };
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
