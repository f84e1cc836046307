import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { agentNamed } from './harness/agents.js';
import { startSpentApi } from './harness/model-api.js';
import { createProject, writeFiles } from './harness/project.js';

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR', 'projects'],
  ['codex', 'CODEX_HOME', 'sessions'],
])('%s: an account under %s has a limit of its own', async (name, variable, conversations) => {
  const agent = agentNamed(name);
  const project = await createProject(agent, () => [{ text: 'Done.' }]);
  const spent = await startSpentApi();
  const folder = join(project.home, 'work-account');
  const settings = Object.entries(agent.files?.(spent.url) ?? {});
  writeFiles(folder, Object.fromEntries(settings.map(([path, text]) => [basename(path), text])));
  const environment = { ...agent.env(spent.url), [variable]: '~/work-account' };
  const config = { extends: 'recommended', tools: { work: { provider: name, environment } } };
  const stage = { cli: 'work', fallback_tools: [{ cli: name, model: agent.model }] };
  const answered = { tool: name, failure_kind: null };

  const first = await project.run(stage, 'THE-REQUEST', config).finally(() => spent.server.close());
  expect(first.stages).toMatchObject([{ tool: 'work', failure_kind: 'usage_limit' }, answered]);
  expect(existsSync(join(folder, conversations))).toBe(true);
  expect(first.stages[1].session_id).not.toBe(first.stages[0].session_id);
  expect(JSON.stringify(project.api.requests[0])).toContain('THE-REQUEST');

  const second = await project.run(stage, 'THE-REQUEST', config);
  expect(second.stages).toMatchObject([{ tool: 'work', skipped: true }, answered]);
});
