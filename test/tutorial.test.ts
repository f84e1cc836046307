import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from '@jest/globals';
import { CLI, ScratchProject } from '../scripts/scratch-project.mjs';

const PAGE = fs.readFileSync(new URL('../docs/tutorial.md', import.meta.url), 'utf8');
const AGENT = fileURLToPath(new URL('support/tutorial-agent.cjs', import.meta.url));
const PATIENCE_MS = 240_000;

const blocks = (language) =>
  [...PAGE.matchAll(/^```(\w+)\n([^]*?)^```/gm)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);

/** In the output that the page shows, `…` stands for the rest of a line or any part of one. */
const shown = (text) =>
  new RegExp(`^${text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*')}`, 'm');

/** A machine with the router, npm, a git identity and two agents, and nothing else. */
function newMachine() {
  const box = new ScratchProject();
  const npm = execFileSync('sh', ['-c', 'command -v npm'], { encoding: 'utf8' }).trim();
  fs.symlinkSync(npm, path.join(box.env.PATH, 'npm'));
  box.install('cli-router', `#!/bin/sh\nexec node '${CLI}' "$@"\n`);
  for (const name of ['claude', 'codex']) {
    box.install(name, `#!/bin/sh\nexec node '${AGENT}' ${name}\n`);
  }
  box.write('../home/.gitconfig', '[user]\nname = Reader\nemail = reader@example.com\n');
  box.write('../home/.npmrc', 'offline=true\naudit=false\nupdate-notifier=false\n');
  return box;
}

const box = newMachine();

afterAll(async () => {
  await box.run(['stop'], { cwd: box.path('words') }).catch(() => undefined);
  box.remove();
});

test(
  'the tutorial, typed as written, ends with a merged backlog',
  () => {
    const { status, stdout } = spawnSync('sh', ['-ec', `exec 2>&1\n${blocks('sh').join('')}`], {
      cwd: box.cwd,
      env: box.env,
      encoding: 'utf8',
      timeout: PATIENCE_MS,
    });
    expect({ status, stdout }).toEqual({ status: 0, stdout });
    for (const text of blocks('text')) expect(stdout).toMatch(shown(text));

    expect(stdout).toMatch(/pass 3$/m);
    expect(box.read('words/TODO.md').match(/\[.\]/g)).toEqual(['[x]', '[x]', '[x]']);
    expect(box.git('-C', 'words', 'status', '--porcelain')).toBe('');
  },
  PATIENCE_MS,
);
