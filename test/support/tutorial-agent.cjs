// A stand-in for claude or codex, named by its first argument, that can do the tutorial's tasks.
const fs = require('node:fs');

const TASKS = [
  {
    file: 'count',
    name: 'countWords',
    source: 'export const countWords = (text) => text.match(/\\S+/g)?.length ?? 0;',
    example: ['one two', 2],
  },
  {
    file: 'slug',
    name: 'slug',
    source: "export const slug = (title) => title.toLowerCase().match(/\\w+/g).join('-');",
    example: ['Hello, World!', 'hello-world'],
  },
  {
    file: 'minutes',
    name: 'minutes',
    source: `import { countWords } from './count.js';
export const minutes = (text) => Math.ceil(countWords(text) / 200);`,
    example: ['one two', 1],
  },
];

function answer(prompt) {
  if (prompt.includes('VERDICT: PASS')) return 'VERDICT: PASS';
  const { file, name, source, example } = TASKS.find((task) =>
    prompt.includes(`from ${task.file}.js`),
  );
  if (prompt.startsWith('Plan')) return `Write ${file}.js and its test.`;

  const [input, expected] = example.map((value) => JSON.stringify(value));
  fs.writeFileSync(`${file}.js`, `${source}\n`);
  fs.writeFileSync(
    `${file}.test.js`,
    `import assert from 'node:assert';
import { test } from 'node:test';
import { ${name} } from './${file}.js';

test('${name}', () => assert.equal(${name}(${input}), ${expected}));
`,
  );
  return `Wrote ${name}() and its test.`;
}

const text = answer(fs.readFileSync(0, 'utf8'));
const EVENTS = {
  claude: [{ type: 'result', subtype: 'success', result: text, total_cost_usd: 0.1 }],
  codex: [
    { type: 'item.completed', item: { type: 'agent_message', text } },
    { type: 'turn.completed', usage: { input_tokens: 1, output_tokens: 1 } },
  ],
};
for (const event of EVENTS[process.argv[2]]) console.log(JSON.stringify(event));
