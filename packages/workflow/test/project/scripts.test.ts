import { startedScripts, scriptsIn } from '../../src/project/scripts.js';

async function found(line, files) {
  const scripts = await startedScripts([{ line, folder: '' }], async (file) => files[file]);
  return [...scripts].filter((file) => file in files).sort();
}

test('follows package scripts into the shell scripts that they start', async () => {
  const files = {
    'package.json': JSON.stringify({
      scripts: { pretest: 'node gen.js', test: 'sh ci.sh', start: 'node app.js' },
    }),
    'ci.sh': 'sh scripts/all.sh',
    'scripts/all.sh': '. "$(dirname "$0")/env.sh"\nnode --test',
    'scripts/env.sh': '',
    'gen.js': '',
    'app.js': '',
  };
  expect(await found('npm test', files)).toEqual([
    'ci.sh',
    'gen.js',
    'scripts/all.sh',
    'scripts/env.sh',
  ]);
});

test('follows the target of make that is asked for', async () => {
  const files = { Makefile: 'check:\n\t@./run\nlint:\n\t./lint\n', run: '', lint: '' };
  expect(await found('make check', files)).toEqual(['run']);
});

test('follows what a target of make needs, and the targets that it makes', async () => {
  const Makefile = 'test: unit\nunit:\n\t./a\n\t$(MAKE) -s more\nmore:\n\t./b\n';
  expect(await found('make test', { Makefile, a: '', b: '' })).toEqual(['a', 'b']);
});

test('follows what a program starts, and not what it imports', async () => {
  const files = {
    'run.js': "require('./lib.js');\nexecSync('sh inner.sh');",
    'inner.sh': '',
    'lib.js': '',
  };
  expect(await found('node run.js', files)).toEqual(['inner.sh', 'run.js']);
});

test('ends on scripts that start each other', async () => {
  expect(await found('sh a.sh', { 'a.sh': 'sh b.sh', 'b.sh': 'sh a.sh' })).toEqual([
    'a.sh',
    'b.sh',
  ]);
});

test.each([
  ['timeout 60 ./ci.sh', ['ci.sh']],
  ['cd web && env CI=1 bash -e ci.sh', ['web/ci.sh']],
  ['uv run python check.py app.py', ['check.py']],
  ['node --import tsx check.ts', ['check.ts']],
  ['./run', ['run']],
  ['grep -q NEW app.txt', []],
])('%s runs %j', (line, expected) => expect(scriptsIn({ line, folder: '' })).toEqual(expected));

test('names no script outside the project, which git would refuse to look for', () => {
  expect(scriptsIn({ line: 'sh ../up.sh; cd /opt && ./install.sh', folder: '' })).toEqual([]);
});
