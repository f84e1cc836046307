// The scratch repository of the demo and of the report's picture.
import { readFileSync } from 'node:fs';
import { Sandbox } from '../sandbox.mjs';

const FILES = {
  'title.js':
    'exports.title = (text) => text.replace(/\\b\\w/g, (letter) => letter.toUpperCase());\n',
  'test/title.test.js':
    "require('node:assert').equal(require('../title.js').title('the end'), 'The End');\n",
  'test/all.js': `for (const file of require('node:fs').readdirSync('.', { recursive: true })) {
  try {
    if (file.endsWith('.test.js')) require('../' + file);
  } catch ({ actual, expected }) {
    console.error('FAIL ' + file + ': expected ' + expected + ' but got ' + actual);
    process.exitCode = 1;
  }
}
`,
};

const beside = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** Its PATH has stand-ins under the names of three agents, and no real one. */
export function demoProject() {
  const box = new Sandbox();
  box.write('../bin/stand-in.mjs', beside('stand-in.mjs'));
  for (const name of ['claude', 'codex', 'gemini'])
    box.install(name, `#!/bin/sh\nexec node '${box.path('../bin/stand-in.mjs')}' ${name} "$@"\n`);
  for (const name of ['cli-router.yaml', 'TODO.md']) box.write(name, beside(name));
  for (const [file, text] of Object.entries(FILES)) box.write(file, text);
  box.commitAll();
  return box;
}
