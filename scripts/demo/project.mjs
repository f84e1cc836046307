// The scratch repository of the demo and of the manual's pictures. It has no config.
import { execFileSync } from 'node:child_process';
import { readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { ScratchProject } from '../scratch-project.mjs';

const FILES = {
  'package.json': { name: 'blog', type: 'module', scripts: { test: 'node --test' } },
  'title.js':
    'export const title = (text) => text.replace(/\\b\\w/g, (letter) => letter.toUpperCase());\n',
  'test/title.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { title } from '../title.js';

test('starts with a capital', () => assert.equal(title('the end'), 'The End'));
`,
  '../home/.npmrc': 'offline=true\naudit=false\nupdate-notifier=false\n',
};

const beside = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** Its PATH has stand-ins under the names of three agents, and no real one. */
export function demoProject() {
  const box = new ScratchProject();
  const npm = execFileSync('sh', ['-c', 'command -v npm'], { encoding: 'utf8' }).trim();
  symlinkSync(realpathSync(npm), box.path('../bin/npm'));
  box.write('../bin/stand-in.mjs', beside('stand-in.mjs'));
  for (const name of ['claude', 'codex', 'gemini'])
    box.install(name, `#!/bin/sh\nexec node '${box.path('../bin/stand-in.mjs')}' ${name} "$@"\n`);
  box.write('TODO.md', beside('TODO.md'));
  for (const [file, text] of Object.entries(FILES)) box.write(file, text);
  box.commitAll();
  return box;
}

/** Turns the router's sandbox on where one works, and says whether it did. */
export async function confine(box) {
  delete box.env.CLI_ROUTER_SANDBOX;
  const { sandbox } = JSON.parse((await box.run(['doctor', '--json'])).stdout);
  if (!sandbox) box.env.CLI_ROUTER_SANDBOX = 'off';
  return Boolean(sandbox);
}
