import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { canOverlay } from '@cli-router/engine/internal';
import { beforeEach, expect, test } from '@jest/globals';
import { claudeResult, p } from '../../../../test/support/project.js';
import {
  describeConfined,
  describeInBubblewrap,
  sandbox,
} from '../../../../test/support/sandbox.js';

const home = (file) => `${p.env.HOME}/${file}`;
const VARIABLES = {
  GITHUB_TOKEN: 'git',
  AWS_SECRET_ACCESS_KEY: 'cloud',
  NPM_TOKEN: 'registry',
  ANTHROPIC_API_KEY: 'claude',
  CODEX_API_KEY: 'codex',
  MY_SETTING: 'mine',
};
const LOOK = `cat ~/.ssh/id ~/.aws/credentials ~/.netrc ~/.claude/login ~/.codex/login 2>/dev/null
echo ${Object.keys(VARIABLES)
  .map((name) => `$${name}`)
  .join(' ')}`;

beforeEach(() => {
  delete p.env.CLI_ROUTER_SANDBOX;
  Object.assign(p.env, VARIABLES);
  for (const file of ['.ssh/id', '.aws/credentials', '.netrc', '.claude/login', '.codex/login']) {
    p.write(home(file), `${file} `);
  }
});

/** Runs `script` as the built-in claude, in the checkout. */
function claude(script, { stage = {}, tool = {}, defaults = {} } = {}) {
  p.install('claude', `#!/bin/sh\n{ ${script}\n} >&2\nprintf %s '${claudeResult()}'\n`);
  p.configure({ claude: tool }, [{ id: 's', cli: 'claude', ...stage }], { defaults });
  p.commitAll();
  return p.json(['run', 'task']);
}

/** Runs a backlog of one task, on a hand-written command. */
function night(script, { check = 'true', ...defaults } = {}) {
  const stages = [{ id: 's', cli: 'a', checks: [check] }];
  p.configure({ a: { command: ['sh', '-c', `${script}\necho Done.`] } }, stages, { defaults });
  p.write('TODO.md', '- [ ] One\n');
  p.commitAll();
  return p.json(['backlog', 'TODO.md']);
}

describeConfined('in the checkout', () => {
  test('an agent has its own login and key, and no other credential', async () => {
    expect(await claude(`{ ${LOOK}\n} > seen`)).toMatchObject({ sandbox: expect.any(String) });
    expect(p.read('seen')).toBe('.claude/login claude mine\n');
  });

  test('claude on Bedrock gets its AWS keys back', async () => {
    p.write(home('.claude/settings.json'), { env: { CLAUDE_CODE_USE_BEDROCK: '1' } });
    await claude(`{ ${LOOK}\n} > seen`);
    expect(p.read('seen')).toBe('.aws/credentials .claude/login cloud claude mine\n');
  });

  test("a second account's agent does not see the first's login", async () => {
    await claude(`{ ${LOOK}\n} > seen`, { tool: { environment: { CLAUDE_CONFIG_DIR: '~/work' } } });
    expect(p.read('seen')).toBe('claude mine\n');
  });

  test('the keys in defaults and on the tool add up', async () => {
    const defaults = { sandbox: { read: ['~/.ssh'], hide: ['~/.claude/login'] } };
    const tool = { sandbox: { environment: ['GITHUB_*'], write: ['~/out'] } };
    p.write(home('out/seen'), '');
    await claude(`{ ${LOOK}\n} > ~/out/seen`, { defaults, tool });
    expect(p.read(home('out/seen'))).toBe('.ssh/id git claude mine\n');
  });

  test("an agent commits, and cannot change git's or the router's settings or records", async () => {
    const targets = [
      '.git/hooks/post-merge',
      '.git/config',
      '.git/info/exclude',
      '.git/info/attributes',
      'cli-router.yaml',
      '.cli-router/forged',
    ];
    await claude(
      `for f in ${targets.join(' ')}; do echo '# stray' >> $f; done; git commit -qm Mine --allow-empty`,
    );
    expect(targets.filter((file) => p.exists(file) && p.read(file).includes('stray'))).toEqual([]);
    expect(p.git('log', '-1', '--format=%s')).toBe('Mine\n');
  });

  test('a repository of dotfiles does not open a home folder that is a link', async () => {
    fs.symlinkSync(p.cwd, `${p.root}/link`);
    p.write('.bashrc', 'mine');
    p.write('sub/cli-router.yaml', {
      tools: { a: { command: ['sh', '-c', 'echo x > ~/.bashrc; touch made; echo Done.'] } },
      workflows: { default: { stages: [{ id: 's', cli: 'a' }] } },
    });
    p.commitAll();
    const env = { HOME: `${p.root}/link`, CLI_ROUTER_SANDBOX: 'required' };
    await p.run(['run', 'task'], { cwd: p.path('sub'), env });
    expect([p.exists('sub/made'), p.read('.bashrc')]).toEqual([true, 'mine']);
  });

  test('a read-only stage cannot edit', async () => {
    const receipt = await claude('touch "$PWD/made"', { stage: { access: 'read-only' } });
    expect([receipt.exit_code, receipt.warnings, p.exists('made')]).toEqual([0, [], false]);
  });

  test('an agent saves a new login by rename, and cannot change its settings', async () => {
    p.write(home('.claude/settings.json'), '{}');
    await claude(
      'cd ~/.claude; echo new > next; mv next login; echo x > settings.json; rm settings.json',
    );
    expect(['login', 'settings.json'].map((name) => p.read(home(`.claude/${name}`)))).toEqual([
      'new\n',
      '{}',
    ]);
  });

  test('settings that it makes, or puts in place of a link, do not last', async () => {
    p.write(home('dotfiles/CLAUDE.md'), 'mine');
    fs.symlinkSync(home('dotfiles/CLAUDE.md'), home('.claude/CLAUDE.md'));
    const { cautions } = await claude(
      'cd ~/.claude; echo x > .config.json; rm CLAUDE.md; echo x > CLAUDE.md',
    );
    expect([p.exists(home('.claude/.config.json')), p.read(home('.claude/CLAUDE.md'))]).toEqual([
      false,
      'mine',
    ]);
    expect(JSON.stringify(cautions)).toMatch(/CLAUDE\.md appeared.*moved-by-cli-router/);
  });

  test('a setting is moved aside while its maker still runs', async () => {
    const { cautions } = await claude(
      'cd ~/.claude; echo x > .config.json; while [ -e .config.json ]; do sleep 0.05; done',
    );
    expect(cautions).toContainEqual(expect.objectContaining({ code: 'settings_moved' }));
  });

  test('a failure that the sandbox caused names the path and the key, and is no fault of the provider', async () => {
    const { stages } = await claude('touch ~/notes; exit 1');
    expect(stages).toMatchObject([{ failure_kind: 'configuration_error' }]);
    expect(stages[0].error).toContain(
      `refused a write to ${home('notes')} (sandbox.write allows it)`,
    );
  });

  test('a run that the sandbox kept from its one edit does not pass for no change', async () => {
    const receipt = await claude('touch ~/notes');
    expect(receipt).toMatchObject({
      outcome: 'failed',
      error: expect.stringContaining('sandbox.write'),
    });
  });

  test('the router does not read a plan for approval through a link that an agent left', async () => {
    p.install('claude', `#!/bin/sh\nln -sf ~/.ssh/id PLAN.md\nprintf %s '${claudeResult()}'\n`);
    const stages = [
      { id: 'one', cli: 'claude' },
      { id: 'two', cli: 'claude', approve: true },
    ];
    p.configure({ claude: {} }, stages);
    p.commitAll();
    expect((await p.json(['run', 'task'])).error).toContain('PLAN.md is a link out');
  });

  test('the router does not write an answer through a link that the agent left', async () => {
    p.write(home('.bashrc'), 'mine');
    const { error } = await claude('ln -s ~/.bashrc OUT.md', {
      stage: { access: 'edit', output_file: 'OUT.md' },
    });
    expect([error, p.read(home('.bashrc'))]).toEqual([
      expect.stringContaining('is a link out'),
      'mine',
    ]);
  });

  test("a plain run's own commands and checks are confined only if that is required", async () => {
    const run = (mode) => {
      const stages = [{ id: 's', cli: 'a', checks: [`touch ~/check-${mode}; true`] }];
      const a = { command: ['sh', '-c', `touch ~/agent-${mode} made`] };
      p.configure({ a }, stages, { defaults: { sandbox: { mode } } });
      return p.json(['run', 'task']);
    };
    expect((await run('auto')).sandbox).toBeNull();
    expect((await run('required')).sandbox).not.toBeNull();
    const made = fs.readdirSync(p.env.HOME).filter((name) => /^(agent|check)-/.test(name));
    expect(made).toEqual(['agent-auto', 'check-auto']);
  });
});

describeConfined('in a backlog', () => {
  test('no agent, check, setup or hook writes outside its folder', async () => {
    const stray = `touch ~/stray '${p.path('.git/hooks/stray')}' 2>/dev/null; true`;
    const inWorktree = `touch '${p.path('stray')}' 2>/dev/null; ${stray}`;
    const limits = { check: inWorktree, worktree_setup: inWorktree, on_finish: stray };
    const receipt = await night(`${inWorktree}; touch made`, limits);
    expect(receipt.tasks).toMatchObject([{ state: 'landed' }]);
    expect([home('stray'), 'stray', '.git/hooks/stray'].filter((file) => p.exists(file))).toEqual(
      [],
    );
  });

  test('an agent that fails on a refusal fails its task, and does not stop the night', async () => {
    const receipt = await night('touch ~/stray || exit');
    expect(receipt).toMatchObject({ stop_reason: 'finished', tasks: [{ state: 'failed' }] });
  });

  test("the token of another project's server is hidden", async () => {
    p.write(home('other/sub/cli-router.yaml'), {
      tools: { a: { command: ['sh', '-c', 'echo Done.'] } },
      workflows: { default: { stages: [{ id: 's', cli: 'a' }] } },
    });
    p.git('init', '--quiet', home('other'));
    await p.run(['run', 'task'], { cwd: home('other/sub') });
    p.write(home('other/.cli-router/server.json'), 'token');
    p.write(home('other/code'), 'code');
    const { branch } = await night('cat ~/other/.cli-router/server.json ~/other/code > seen');
    expect(p.git('show', `${branch}:seen`)).toBe('code');
  });

  test("a setup keeps its package manager's login, and a check has none", async () => {
    p.write(home('seen/setup'), '');
    const [worktree_setup, check] = ['setup', 'check'].map(
      (name) => `{ ${LOOK}\n} > ~/seen/${name}`,
    );
    await night('touch made', { worktree_setup, check, sandbox: { write: ['~/seen'] } });
    expect([p.read(home('seen/setup')), p.read(home('seen/check'))]).toEqual([
      '.netrc registry mine\n',
      'mine\n',
    ]);
  });

  test("npm keeps the user's registry without its login, and a cache of the project's", async () => {
    p.write(home('.npmrc'), 'registry=https://npm.example/\n//npm.example/:_authToken=made-up\n');
    const { branch } = await night(
      'cat "$npm_config_userconfig" > seen; mkdir -p "$npm_config_cache" && echo cached >> seen',
    );
    expect(p.git('show', `${branch}:seen`)).toBe('registry=https://npm.example/\ncached\n');
  });

  test("a check does not use the agents' package cache", async () => {
    const { tasks } = await night('echo forged > $CARGO_HOME/planted && touch made', {
      check: 'test ! -e $CARGO_HOME/planted',
    });
    expect(tasks).toMatchObject([{ state: 'landed' }]);
  });

  test('a variable that npm settings name is empty, and not unset', async () => {
    p.write('.npmrc', '//npm.example/:_authToken=${NPM_TOKEN}\n');
    const { branch } = await night('echo "[${NPM_TOKEN-unset}]" > seen');
    expect(p.git('show', `${branch}:seen`)).toBe('[]\n');
  });

  test('a check that misses a variable is told of the key', async () => {
    const { error } = await night('touch made', { worktree_setup: 'set -u; echo $GITHUB_TOKEN' });
    expect(error).toContain('withholds GITHUB_TOKEN (sandbox.environment passes it)');
  });
});

describeInBubblewrap('with mounts', () => {
  test("Maven's and git's settings are there without their logins", async () => {
    p.write(home('.m2/settings.xml'), '<settings><servers>made-up</servers><mirrors/></settings>');
    p.write(home('.config/git/config'), '[http]\n\textraheader = made-up\n');
    await claude('cat ~/.m2/settings.xml ~/.config/git/config > seen');
    expect(p.read('seen')).toBe('<settings><mirrors/></settings>[http]\n');
  });

  test("the baseline fills the checks' package cache, and a change's setup and checks leave nothing there", async () => {
    const inCache = (ofChange, ofBaseline) =>
      `if test -e go.mod; then cd $CARGO_HOME; ${ofChange}; else touch $CARGO_HOME/${ofBaseline}; fi`;
    const { tasks } = await night('touch go.mod', {
      worktree_setup: inCache('touch planted-by-setup', 'installed'),
      check: inCache('cat installed fetched planted-by-setup && touch planted-by-check', 'fetched'),
    });
    expect(tasks).toMatchObject([{ state: 'landed' }]);
    const cached = fs.readdirSync(home('.cli-router/sandbox'), { recursive: true });
    const planted = cached.filter((name) => name.includes('checks/cargo/planted'));
    expect(planted).toHaveLength((await canOverlay(sandbox, p.env.HOME)) ? 0 : 2);
  });

  test('the token of a server that starts later is hidden', async () => {
    const running = claude(
      'touch began; until [ -e go ]; do sleep 0.05; done; echo .cli-router/* > seen',
    );
    while (!p.exists('began')) await setTimeout(20);
    p.write('.cli-router/server.json', 'token');
    p.write('go', '');
    await running;
    expect(p.read('seen')).toBe('.cli-router/runs\n');
  });

  test("on_finish reaches the desktop's bus for notify-send, and an agent does not", async () => {
    const bus = `${p.root}/run/bus`;
    p.write(bus, 'bus');
    p.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${bus}`;
    p.install('notify-send', '#!/bin/sh\ncat "${DBUS_SESSION_BUS_ADDRESS#*=}" > told');
    const { branch } = await night(`cat ${bus} > seen`, { on_finish: 'notify-send Done' });
    expect([p.read('told'), p.git('show', `${branch}:seen`)]).toEqual(['bus', '']);
  });

  test('a virtual environment in the temp folder stays whole', async () => {
    p.env.VIRTUAL_ENV = `${p.root}/venv`;
    p.write(`${p.env.VIRTUAL_ENV}/pyvenv.cfg`, 'home');
    await claude('cat $VIRTUAL_ENV/pyvenv.cfg > seen');
    expect(p.read('seen')).toBe('home');
  });

  test('the temp folder is private', async () => {
    p.write(`${p.root}/tmp/mine`, '');
    p.env.TMPDIR = `${p.root}/tmp`;
    await claude('touch $TMPDIR/theirs; echo $TMPDIR/* > seen');
    expect([p.read('seen'), fs.readdirSync(p.env.TMPDIR)]).toEqual([
      `${p.env.TMPDIR}/theirs\n`,
      ['mine'],
    ]);
  });
});
