// Runs the example in each package's README as it is written there.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import pty from '@lydell/node-pty';
import { fromRoot } from '../build/files.mjs';
import { ScratchProject } from '../scratch-project.mjs';
import { run } from './sandbox.mjs';

const CLAUDE = `#!/bin/sh
cat > /dev/null
case "$*" in *acceptEdits*) echo ok > health.txt ;; esac
echo '{"type":"result","subtype":"success","result":"VERDICT: PASS"}'
`;

/** What each library's example prints. A new library fails the trial until it is here. */
const PRINTS = {
  background: /^succeeded$/m,
  backlog: /^add-a-page open \[ 'add-a-table' \]$/m,
  core: /'default'/,
  engine: /^exited 0$/m,
  git: /hello-from-the-example\.txt/,
  policy: /auth_required/,
  providers: /^Hello 0\.01$/m,
  report: /health\.txt/,
  server: /^201 .*^landed$/ms,
  store: /^example usage_limit /m,
  tui: /Workflow/,
  workflow: /^succeeded unverified$/m,
};

const PATIENCE_MS = 120_000;

function exampleOf(name, language) {
  const readme = readFileSync(fromRoot(`packages/${name}/README.md`), 'utf8');
  const [, found, example] = /^```(\w+)\n(.*?)^```/ms.exec(readme) ?? [];
  assert.equal(found, language, `The README of ${name} needs an example in ${language}.`);
  return example;
}

/** A repository whose PATH has stand-ins for claude and npm, and no real agent. */
async function inRepository(action) {
  const box = new ScratchProject();
  try {
    box.install('claude', CLAUDE);
    box.install('npm', '#!/bin/sh\n');
    box.write('cli-router.yaml', 'extends: recommended\n');
    box.commitAll();
    await action(box, { cwd: box.cwd, env: box.env, timeout: PATIENCE_MS });
  } finally {
    box.remove();
  }
}

/** Runs a script in a terminal, and quits it once the screen shows what is expected. */
async function inTerminal(script, expected, { cwd, env }) {
  const terminal = pty.spawn(process.execPath, [script], { cwd, env });
  const timer = setTimeout(() => terminal.kill(), PATIENCE_MS);
  let screen = '';
  const watching = terminal.onData((text) => {
    screen += text;
    if (!expected.test(screen)) return;
    watching.dispose();
    terminal.write('q');
  });
  const ending = await new Promise((resolve) => terminal.onExit(resolve));
  clearTimeout(timer);
  assert.deepEqual(ending, { exitCode: 0, signal: 0 }, screen);
  return screen;
}

/** `project` has the libraries installed. */
export function tryLibraryReadme(name, project) {
  const script = path.join(project, `readme-${name}.mjs`);
  writeFileSync(script, exampleOf(name, 'js'));
  return inRepository(async (_, options) => {
    const printed =
      name === 'tui'
        ? await inTerminal(script, PRINTS.tui, options)
        : run(['node', script], options).stdout;
    assert.match(printed, PRINTS[name]);
  });
}

/** The command's example is a backlog, from its task file to the merge. */
export function tryCommandReadme(program) {
  return inRepository((box, options) => {
    box.install('cli-router', `#!/bin/sh\nexec '${program}' "$@"\n`);
    run(['sh', '-ec', exampleOf('cli', 'sh')], options);
    assert.equal(
      box.git('show', '--format=%s', '--name-only'),
      'Add a health check\n\nhealth.txt\n',
    );
  });
}
