import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { claudeResult, p } from '../../../../test/support/project.js';
import { Secrets } from '../../src/prepare/secrets.js';

const VALUE = 'madeUp-4711-value';

async function secretsOf(env = {}) {
  return new Secrets((await p.host()).config, env, p.cwd);
}

test.each(['MY_SERVICE_TOKEN', 'apikey', 'PGPASSWORD', 'SECRET_KEY_BASE', 'DEPLOY_KEY_2'])(
  'the value of %s is a secret',
  async (name) => {
    expect((await secretsOf({ [name]: VALUE })).redact(`a ${VALUE} b`)).toBe(
      `a [REDACTED:${name}] b`,
    );
  },
);

test.each([
  ['TOKEN', 'short1'],
  ['DB_PASSWORD', 'postgres'],
  ['SSH_KEY', '/home/me/.ssh/id_rsa'],
  ['TOKEN_FILE', 'config/token.txt'],
  ['TOKENIZERS_MODEL', VALUE],
  ['STRIPE_PUBLISHABLE_KEY', VALUE],
  ['TABLE_SORT_KEY', 'created_at'],
  ['TOKEN_ENDPOINT', 'https://login.example/token'],
  ['SECRETS_REGION', 'eu-west-1'],
  ['API_KEY', 'your-api-key-here'],
  ['GIT_CONFIG_KEY_0', 'safe.directory'],
])('%s=%s is none', async (name, value) => {
  expect((await secretsOf({ [name]: value })).redact(value)).toBe(value);
});

test('the password in an address is a secret, and the rest is not', async () => {
  const secrets = await secretsOf({ DATABASE_URL: `postgres://app:${VALUE}@db/app` });
  expect(secrets.redact(`app:${VALUE}@db`)).toBe('app:[REDACTED:DATABASE_URL]@db');
});

test('a .env as an editor saves it tells of secrets, and its example does not', async () => {
  p.write('.env.local', `\uFEFFA_KEY=${VALUE}-a\r\nexport B_KEY="${VALUE}-b" # note\r\n`);
  p.write('.env.example', `C_KEY=${VALUE}-c\n`);
  expect((await secretsOf()).namesIn(`${VALUE}-a ${VALUE}-b ${VALUE}-c`)).toEqual([
    'A_KEY',
    'B_KEY',
  ]);
});

test.each([
  ['a.json', `{\n  "api_key": "${VALUE}",\n  "host": "db.internal.example"\n}`],
  ['a.yaml', `db:\n  api_key: ${VALUE}\n  host: db.internal.example\n`],
  ['a.ini', `[db]\napi_key = ${VALUE}\nhost = db.internal.example\n`],
])('an included %s tells of secrets', async (file, text) => {
  p.write(file, text);
  const secrets = await secretsOf();
  secrets.addFiles([p.path(file)]);
  expect(secrets.redact(`${VALUE} db.internal.example`)).toBe(
    '[REDACTED:api_key] db.internal.example',
  );
});

test('a task cannot ask for a credential by writing its label', async () => {
  const secrets = await secretsOf({ GITHUB_TOKEN: VALUE });
  expect(secrets.restore('[REDACTED:GITHUB_TOKEN]', () => undefined)).toBe(
    '[REDACTED:GITHUB_TOKEN]',
  );
});

test("a hand-written command's raw output stays, and its answer and the next prompt do not", async () => {
  const tools = { a: p.agent('a', { out: `used ${VALUE}` }), b: p.agent('b') };
  p.configure(tools, [
    { id: 'one', tool: 'a' },
    { id: 'two', tool: 'b', input_template: '{previous_output}' },
  ]);
  await p.run(['run', 'task'], { env: { MY_TOKEN: VALUE } });
  expect(p.artifact('one.stdout')).toBe(`used ${VALUE}`);
  expect([p.artifact('one.extracted.md'), ...p.prompts('b')]).toEqual(
    Array(2).fill('used [REDACTED:MY_TOKEN]'),
  );
});

test("the report quotes a failed command's output without its secret", async () => {
  p.oneStage({
    acts: [{ err: `Error: bad key ${VALUE}\n    at main (a.js:1)\nGiving up\n`, exit: 1 }],
  });
  await p.run(['run', 'task'], { env: { MY_TOKEN: VALUE } });
  const { stdout } = await p.run(['report', '--format', 'md']);
  expect([stdout.includes('bad key'), stdout.includes(VALUE)]).toEqual([true, false]);
});

test('both ends of a huge answer are redacted, and none of it is lost', async () => {
  p.oneStage({ acts: [{ sh: 'echo $MY_TOKEN; yes sk | head -c 36000000; echo $MY_TOKEN' }] });
  await p.run(['run', 'task'], { env: { MY_TOKEN: VALUE } });
  const label = '[REDACTED:MY_TOKEN]\n';
  expect(p.artifact('s.extracted.md') === label + 'sk\n'.repeat(12_000_000) + label).toBe(true);
});

test('nothing of a built-in provider keeps a secret, unless the base commit holds it', async () => {
  p.agent('claude', { out: claudeResult({ result: `${VALUE}-new ${VALUE}-old` }) });
  p.configure({}, [{ id: 's', cli: 'claude' }]);
  p.write('fixture.txt', `${VALUE}-old`);
  p.commitAll();
  const env = { NEW_KEY: `${VALUE}-new`, OLD_KEY: `${VALUE}-old` };
  expect((await p.json(['run', 'task'], { env })).answer).toBe(`[REDACTED:NEW_KEY] ${VALUE}-old`);
  expect(p.records).not.toContain(`${VALUE}-new`);
});

test('an ignored file does not join a change that edits .gitignore, and a new file beside it does', async () => {
  p.write('.gitignore', '*.env\nvendor/\n');
  for (const file of ['local/a.env', 'vendor/lib.js']) p.write(file, 'mine');
  p.oneStage({ acts: [{ write: { '.gitignore': 'other\n', 'local/README': 'new' } }] });
  p.commitAll();
  expect((await p.json(['run', 'task'])).changes.files).toEqual(['.gitignore', 'local/README']);
});

test('nor does it join once the run has been killed and resumed', async () => {
  p.write('.gitignore', '*.env\n');
  p.write('a.env', 'mine');
  p.oneStage({ acts: [{ sh: 'test -s .gitignore || exit 0; : > .gitignore; sleep 60' }] });
  p.commitAll();
  const { child, ended } = p.start(['run', 'task']);
  while (p.read('.gitignore') !== '') await setTimeout(20);
  child.kill('SIGKILL');
  await ended;
  expect((await p.json(['resume'])).changes.files).toEqual(['.gitignore']);
});
