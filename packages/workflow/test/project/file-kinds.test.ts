import { isRunnerFile, isTestFile } from '../../src/project/file-kinds.js';

test.each([
  ...[
    'a_test.go',
    'src/FooTest.java',
    'spec/a_spec.rb',
    'tests/it.rs',
    'x/__tests__/a.js',
    'test_a.py',
    'App.Tests/A.cs',
    'a.spec.tsx',
  ].map((file) => [file, true]),
  ...[
    'contest.py',
    'latest.ts',
    'src/attest/a.go',
    'specs/001/plan.md',
    'Latest.java',
    'testimony.js',
  ].map((file) => [file, false]),
])('%s is a test: %s', (file, expected) => expect(isTestFile(file)).toBe(expected));

test.each(['.npmrc', 'a/pytest.ini', '.github/workflows/ci.yml', 'vitest.config.mts'])(
  '%s decides how checks run',
  (file) => expect(isRunnerFile(file)).toBe(true),
);
