import { afterEach, describe, expect, test } from '@jest/globals';
import { agentNamed, codex, type Agent } from './harness/agents.js';
import { CALL, startMeter } from './harness/meter.js';
import type { ModelRequest, Script, Step } from './harness/model-api.js';
import { createProject, writeFiles } from './harness/project.js';

type Project = Awaited<ReturnType<typeof createProject>>;

const claude = agentNamed('claude');
const meters: { stop: () => void }[] = [];
afterEach(() => meters.splice(0).forEach((meter) => meter.stop()));

/** Has an installed CLI reach its API through a meter, as a subscriber. */
async function meter(
  project: Project,
  agent: Agent,
  url: string,
  used?: (calls: number) => number,
) {
  const started = await startMeter(url, used);
  meters.push(started);
  writeFiles(project.home, agent.files!(started.url));
  Object.assign(project.env, agent.env(started.url));
  // With an API key, claude says nothing of a quota.
  delete project.env.ANTHROPIC_API_KEY;
  project.env.CLAUDE_CODE_OAUTH_TOKEN = 'made-up';
  return started;
}

async function metered(agent: Agent, script: Script) {
  const project = await createProject(agent, () => script);
  return { project, served: await meter(project, agent, project.api.url) };
}

const toolResults = ({ messages }: ModelRequest) =>
  messages.filter(({ role }) => role === 'tool').length;

function expectTokensOf(calls: number, usage) {
  const total = (kind: string) =>
    Object.values<Record<string, number>>(usage.by_model).reduce((sum, one) => sum + one[kind]!, 0);
  expect(['input', 'cache_read', 'cache_write', 'output'].map(total)).toEqual(
    [CALL.input, CALL.cacheRead, CALL.cacheWrite, CALL.output].map((count) => count * calls),
  );
}

const SUB_AGENT = {
  claude: { name: 'Agent', input: { description: 'Look', prompt: 'Look around' } },
  codex: {
    name: 'spawn_agent',
    input: { message: 'Look around', task_name: 'look', fork_turns: 'none' },
  },
};

describe.each([claude, codex])('$name', (agent) => {
  test('the tokens counted are those served, with a sub-agent and a second round', async () => {
    const { project, served } = await metered(agent, (request) => {
      if (!JSON.stringify(request.messages).includes('Add a greeting')) return { text: 'Seen' };
      const steps: Step[] = [{ call: SUB_AGENT[agent.name] }, { call: agent.shell('sleep 2') }];
      return steps[toolResults(request)] ?? { text: 'Done' };
    });
    const extra_args = agent === codex ? ['-c', 'features.multi_agent_v2=true'] : [];
    const once = `test -e ${project.home}/once || { touch ${project.home}/once; false; }`;
    const { exit_code, stages, usage } = await project.run(
      { cli: 'mine', checks: [once], on_reject: { max_rounds: 2 } },
      'Add a greeting',
      {
        tools: { mine: { provider: agent.name, extra_args } },
        defaults: { baseline_checks: false },
      },
    );

    expect([exit_code, stages[1].continued]).toEqual([0, true]);
    expect(served.calls).toBeGreaterThanOrEqual(5);
    expectTokensOf(served.calls, usage);
    expect(usage).toMatchObject({
      cost_source: agent === codex ? 'priced' : 'reported',
      on_subscription: true,
    });
  });

  test('a turn that ends in a limit is counted', async () => {
    const limit: Step = { status: 429, message: 'Usage limit reached.', retryAfter: 18_000 };
    const { project, served } = await metered(agent, [{ call: agent.shell('touch a') }, limit]);
    const { stages } = await project.run({ fallback_tools: ['spare'] });
    expect(stages[0].failure_kind).toBe('usage_limit');
    expectTokensOf(served.calls, stages[0].usage);
  });

  test('a budget stops an agent that goes round in circles within one call', async () => {
    let isDone = false;
    const { project, served } = await metered(agent, () =>
      isDone ? { text: 'Done' } : { call: agent.shell('sleep 1') },
    );
    const budget = 0.25;
    const stopped = await project.run({}, 'Add a greeting', {}, ['--budget', `${budget}`]);

    expect(stopped).toMatchObject({ exit_code: 6, stages: [{ failure_kind: 'budget_exceeded' }] });
    expectTokensOf(served.calls, stopped.usage);
    const perCall = stopped.usage.cost_usd / served.calls;
    expect(served.calls).toBe(Math.ceil(budget / perCall));

    isDone = true;
    const resumed = await project.command(['resume', '--budget', '5']);
    expect(resumed.exit_code).toBe(0);
    expectTokensOf(served.calls, resumed.usage);
    expect(resumed.usage.cost_usd).toBeCloseTo(perCall * served.calls);
  });

  test("a budget in the user's own prices stops it too", async () => {
    const { project, served } = await metered(agent, [{ call: agent.shell('sleep 1') }]);
    const prices = { [agent.model]: { input: 0, output: 1e6 / CALL.output } };
    const stopped = await project.run({}, 'Add a greeting', { prices }, ['--budget', '2.5']);
    expect([stopped.exit_code, stopped.usage.cost_usd, served.calls]).toEqual([6, 3, 3]);
  });
});

test.each([
  { first: claude, second: codex },
  { first: codex, second: claude },
])(
  'the reserve moves work from $first.name to $second.name',
  async ({ first, second }) => {
    const work = (agent: Agent) => (request: ModelRequest) =>
      toolResults(request) === 0
        ? { call: agent.shell(`echo ${agent.name} >> authors.txt`) }
        : { text: 'Done' };
    const project = await createProject(first, () => work(first));
    const other = await project.install(second, work(second));
    // Each task takes two calls, and with them 40% of the week.
    await meter(project, first, project.api.url, (calls) => calls * 0.2);
    await meter(project, second, other.url, () => 0.1);
    const stage = { id: 'coder', cli: first.name, model: first.model, checks: ['true'] };
    const fallback_tools = [{ cli: second.name, model: second.model }];
    writeFiles(project.folder, {
      'TODO.md': '- [ ] One\n- [ ] Two\n- [ ] Three\n',
      'cli-router.yaml': JSON.stringify({
        workflows: { default: { stages: [{ ...stage, fallback_tools }] } },
      }),
    });
    project.git('add', '.');
    project.git('commit', '--quiet', '--message=List the tasks');

    const { exit_code, branch } = await project.command(['backlog', 'TODO.md', '--reserve', '30%']);

    expect(exit_code).toBe(0);
    const authors = project.git('show', `${branch}:authors.txt`).split('\n');
    expect(authors).toEqual([first.name, first.name, second.name]);
    const { quota } = await project.command(['limits']);
    expect(quota.find(({ tool }) => tool === first.name).windows).toMatchObject([{ used: 0.8 }]);
  },
  300_000,
);

test.each(['gemini', 'copilot'])(
  'a budget stops %s, which prints no tokens until it ends',
  async (name) => {
    const agent = agentNamed(name);
    const project = await createProject(agent, () => [{ call: agent.shell('sleep 1') }]);
    // The mock says that each call gave 30 tokens.
    const prices = { [agent.model]: { input: 0, output: 1e6 / 30 } };
    const stopped = await project.run({}, 'Add a greeting', { prices }, ['--budget', '2.5']);
    expect([stopped.exit_code, stopped.usage.output_tokens]).toEqual([6, 90]);
  },
);
