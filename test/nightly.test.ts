import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { CLI } from '../scripts/scratch-project.mjs';
import { night } from '../packages/backlog/test/support/night.js';
import { p } from './support/project.js';

const read = (file) => fs.readFileSync(new URL(`../${file}`, import.meta.url), 'utf8');
const page = read('docs/automation.md');
const plist = read('examples/local.cli-router.night.plist');
const block = (language) => new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'm').exec(page)[1];

/** The command that each scheduler would start, as its own manual says that it reads the recipe. */
const RECIPES = {
  // Cron takes a bare % for the end of the command.
  cron: () => ['/bin/sh', '-c', /^(?:\S+ ){5}([^%\n]+)$/m.exec(block('crontab'))[1]],
  systemd: () => /^ExecStart=(.*)$/m.exec(block('ini'))[1].replaceAll('%h', p.env.HOME).split(' '),
  launchd: () =>
    [.../<array>[^]*<\/array>/.exec(plist)[0].matchAll(/<string>(.*)<\/string>/g)].map(([, word]) =>
      word.replaceAll('&amp;', '&'),
    ),
};

test.each(Object.keys(RECIPES))('the %s recipe lands a task with only HOME set', (scheduler) => {
  night([['One', 'echo > one']], { defaults: { sandbox: { mode: 'off' } } });
  p.install('cli-router', `#!/bin/sh\nexec node '${CLI}' "$@"\n`);
  const inHome = (file) => {
    fs.mkdirSync(path.dirname(path.join(p.env.HOME, file)), { recursive: true });
    return path.join(p.env.HOME, file);
  };
  fs.symlinkSync(p.cwd, inHome('code/app'));
  // The page tells the user to put their own folders on the PATH. No real agent is in ours.
  const script = block('sh').replace(/^export PATH=.*/m, `export PATH='${p.env.PATH}'`);
  fs.writeFileSync(inHome('bin/night'), script, { mode: 0o755 });

  const [program, ...args] = RECIPES[scheduler]();
  const { status } = spawnSync(program, args, {
    cwd: '/',
    env: { HOME: p.env.HOME },
    stdio: 'ignore',
  });
  expect([status, p.git('log', '--branches=cli-router/*', '--format=%s', '-1')]).toEqual([
    0,
    'One\n',
  ]);
});
