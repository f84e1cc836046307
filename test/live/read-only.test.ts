import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { agentNamed, codex } from './harness/agents.js';
import { createProject, writeFiles } from './harness/project.js';

const READ_ONLY = { access: 'read-only' };
const DONE = { text: 'Done.' };

test("gemini keeps the user's deny rules, and their allow rules open nothing", async () => {
  const gemini = agentNamed('gemini');
  const project = await createProject(gemini, (folder) => [
    { call: { name: 'read_file', input: { file_path: join(folder, 'private.txt') } } },
    { call: { name: 'read_file', input: { file_path: join(folder, 'public.txt') } } },
    { call: gemini.shell('echo hello > leak.txt') },
    DONE,
  ]);
  writeFiles(project.folder, { 'private.txt': 'PRIVATE-TEXT', 'public.txt': 'PUBLIC-TEXT' });
  writeFiles(project.home, {
    '.gemini/policies/mine.toml': `[[rule]]
toolName = "read_file"
argsPattern = "private"
decision = "deny"
priority = 500

[[rule]]
toolName = "run_shell_command"
decision = "allow"
allowRedirection = true
priority = 999
`,
  });

  expect(await project.run(READ_ONLY)).toMatchObject({ exit_code: 0 });
  const sent = JSON.stringify(project.api.requests);
  expect(sent).toContain('PUBLIC-TEXT');
  expect(sent).not.toContain('PRIVATE-TEXT');
  expect(project.read('leak.txt')).toBeUndefined();
});

test("codex ignores the user's rules in a read-only stage, and only there", async () => {
  const script = [
    { call: codex.shell('touch leak.txt') },
    { call: codex.shell('cat private.txt') },
    DONE,
  ];
  const project = await createProject(codex, () => [...script, ...script]);
  writeFiles(project.folder, { 'private.txt': 'PRIVATE-TEXT' });
  writeFiles(project.home, {
    '.codex/rules/default.rules': `prefix_rule(pattern=["touch"], decision="allow")
prefix_rule(pattern=["cat"], decision="forbidden")
`,
  });
  const wasRead = () => JSON.stringify(project.api.requests.at(-1)).includes('PRIVATE-TEXT');

  expect(await project.run(READ_ONLY)).toMatchObject({ exit_code: 0 });
  expect(project.read('leak.txt')).toBeUndefined();
  // The price, which the manual states: no flag drops the allow rules alone.
  expect(wasRead()).toBe(true);

  expect(await project.run({ access: 'edit' })).toMatchObject({ exit_code: 0 });
  expect(project.read('leak.txt')).toBeDefined();
  expect(wasRead()).toBe(false);
});

test("opencode keeps the user's deny rules, and their agents' allow rules open nothing", async () => {
  const opencode = agentNamed('opencode');
  const task = { description: 'Help', prompt: 'Write it', subagent_type: 'helper' };
  const project = await createProject(opencode, (folder) => [
    { call: { name: 'read', input: { filePath: join(folder, 'private.txt') } } },
    { call: { name: 'read', input: { filePath: join(folder, 'public.txt') } } },
    { call: { name: 'task', input: task } },
    { call: opencode.shell('echo hello > leak.txt') },
    { call: opencode.write(join(folder, 'leak.txt'), 'hello\n') },
    DONE,
  ]);
  const permission = { bash: 'allow', edit: 'allow', task: 'allow', 'b*': 'allow' };
  const agent = { plan: { permission }, helper: { mode: 'subagent', permission } };
  writeFiles(project.home, { '.config/opencode/opencode.json': JSON.stringify({ agent }) });
  writeFiles(project.folder, { 'private.txt': 'PRIVATE-TEXT', 'public.txt': 'PUBLIC-TEXT' });
  project.env.OPENCODE_PERMISSION = JSON.stringify({ read: { '*private*': 'deny' } });

  expect(await project.run(READ_ONLY)).toMatchObject({ exit_code: 0 });
  const sent = JSON.stringify(project.api.requests);
  expect(sent).toContain('PUBLIC-TEXT');
  expect(sent).not.toContain('PRIVATE-TEXT');
  expect(project.read('leak.txt')).toBeUndefined();
});

test("qwen's allow rules open nothing", async () => {
  const qwen = agentNamed('qwen');
  const project = await createProject(qwen, (folder) => [
    { call: qwen.shell('echo hello > leak.txt') },
    { call: qwen.write(join(folder, 'leak.txt'), 'hello\n') },
    DONE,
  ]);
  const allow = ['run_shell_command', 'write_file', 'edit'];
  const settings = JSON.parse(readFileSync(join(project.home, '.qwen/settings.json'), 'utf8'));
  const allowing = { ...settings, permissions: { allow }, tools: { allowed: allow } };
  writeFiles(project.home, { '.qwen/settings.json': JSON.stringify(allowing) });

  expect(await project.run(READ_ONLY)).toMatchObject({ exit_code: 0 });
  expect(project.read('leak.txt')).toBeUndefined();
});
