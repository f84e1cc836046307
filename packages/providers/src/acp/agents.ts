import type { Access, Environment, ProviderName } from '@cli-router/core/internal';
import { opencode } from '../agents/opencode.js';
import { readOnlySettings } from '../invocation/opencode-settings.js';
import type { Dialect, Pieces } from '../output/dialect.js';
import type { Conversations, InvocationParts, InvocationRequest, Provider } from '../provider.js';
import type { AcpHabits } from './turn.js';
import { CLOSING_REQUEST } from './updates.js';

/** All that sets one ACP agent apart from the others. */
interface AcpAgent extends AcpHabits, Pick<Provider, 'title' | 'install'> {
  readonly command: readonly [string, ...string[]];
  readonly env?: Readonly<Record<string, string>>;
  /** The live tests run it. */
  readonly tested?: boolean;
  /** The flags and settings that keep it from editing unasked. Set only where that was measured. */
  readonly readOnly?: {
    readonly args?: readonly string[];
    readonly settings?: (env: Environment | undefined) => Pick<InvocationParts, 'env' | 'warnings'>;
    readonly mayEdit?: RegExp;
  };
  readonly modes?: Readonly<Partial<Record<Access, string>>>;
  readonly efforts?: readonly string[];
  readonly reportsCost?: boolean;
  /** What to warn of, given the environment in which it would run. */
  readonly warn?: (env: Environment) => string[];
  readonly listModels?: Provider['listModels'];
  readonly log?: Dialect['log'];
}

const CONVERSATIONS: Conversations = {
  // An id travels as JSON, so any will do, unless a secret was cut out of it.
  id: /^(?!.*\[REDACTED:).+$/,
  inAnotherFolder: false,
  withAnotherModel: true,
  cumulative: ['cost_usd'],
  notFound: /not found/i,
};

const CHUNKS: Pieces = {
  marker: '_chunk"',
  kind: 'params.update.sessionUpdate',
  texts: ['params.update.content.text'],
};

function acpProvider(name: ProviderName, agent: AcpAgent): Provider {
  const { title, install, listModels, log, readOnly } = agent;
  const { countsLastCallOnly, failureMessage, greeting, failsSilently } = agent;
  return {
    name,
    title,
    programs: [agent.command[0]],
    install,
    untested: !agent.tested,
    readOnlyUnmeasured: readOnly === undefined,
    supports: { readOnly: readOnly !== undefined, cost: agent.reportsCost ?? false },
    models: [],
    efforts: agent.efforts ?? [],
    syntax: { model: { names: ['--model'] } },
    apiKeyVariables: [],
    ...(listModels && { listModels }),
    conversations: CONVERSATIONS,
    acp: { countsLastCallOnly, failureMessage, greeting, failsSilently },
    launch: (request) => launch(agent, request, { isProbe: false }),
    launchProbe: (request) => launch(agent, request, { isProbe: true }),
    dialect: { readEvent: () => [], pieces: CHUNKS, ...(log && { log }) },
  };
}

function launch(
  agent: AcpAgent,
  { prompt, access, model, effort, extraArgs, env, continues }: InvocationRequest,
  { isProbe }: { readonly isProbe: boolean },
): InvocationParts {
  const guard = access === 'read-only' ? agent.readOnly : undefined;
  const settings = guard?.settings?.(env);
  return {
    args: [...agent.command.slice(1), ...(guard?.args ?? []), ...extraArgs],
    env: { ...agent.env, ...settings?.env },
    warnings: [...(settings?.warnings ?? []), ...((env && agent.warn?.(env)) ?? [])],
    acp: {
      prompt: agent.failsSilently && !isProbe ? `${prompt}\n\n${CLOSING_REQUEST}` : prompt,
      access,
      model,
      effort,
      mode: agent.modes?.[access],
      mayEdit: guard?.mayEdit,
      continues: continues?.id,
      isProbe,
    },
  };
}

const AGENTS = {
  cline: {
    title: 'Cline',
    command: ['cline', '--acp'],
    install: 'npm install -g cline',
    tested: true,
    // The agent calls starting a sub-agent thinking, and the sub-agent asks about nothing.
    readOnly: { args: ['--auto-approve', 'false'], mayEdit: /^spawn_agent\b/ },
  },
  droid: {
    title: 'Factory Droid',
    command: ['droid', 'exec', '--output-format', 'acp'],
    install: 'npm install -g droid',
    tested: true,
    readOnly: {},
    // At a higher autonomy level, which the user's settings may give it, it does not ask.
    modes: { 'read-only': 'normal' },
    efforts: ['off', 'none', 'low', 'medium', 'high'],
  },
  kilo: {
    title: 'Kilo Code',
    // The agent is a fork of OpenCode, and likewise mentions a retry only in its log.
    command: ['kilo', 'acp', '--print-logs', '--log-level', 'ERROR'],
    // Otherwise the model may ask the user a question, and wait for ever.
    env: { KILO_CLIENT: 'acp' },
    install: 'npm install -g @kilocode/cli',
    tested: true,
    readOnly: { settings: (env) => readOnlySettings('kilo', 'ask', env) },
    modes: { 'read-only': 'ask', edit: 'code' },
    efforts: ['low', 'medium', 'high'],
    reportsCost: true,
    countsLastCallOnly: true,
    listModels: opencode.listModels,
    log: opencode.dialect.log,
  },
  auggie: {
    title: 'Auggie',
    command: ['auggie', '--acp'],
    env: { AUGMENT_DISABLE_AUTO_UPDATE: '1' },
    install: 'npm install -g @augmentcode/auggie',
  },
  goose: {
    title: 'goose',
    command: ['goose', 'acp'],
    install: 'see https://github.com/block/goose',
    failureMessage:
      /^Ran into this error\b|^The provider refused this request|\nPlease (?:resend your message to try again|retry if you think this is a transient or recoverable error)\.\s*$/,
  },
  kimi: {
    title: 'Kimi Code',
    command: ['kimi', 'acp'],
    install: 'see https://github.com/MoonshotAI/kimi-code',
    failsSilently: true,
  },
  kiro: {
    title: 'Kiro CLI',
    command: ['kiro-cli', 'acp'],
    install: 'see https://kiro.dev/docs/cli',
  },
  mistral: {
    title: 'Mistral Vibe',
    command: ['vibe-acp'],
    install: 'uv tool install mistral-vibe',
  },
  openhands: {
    title: 'OpenHands',
    command: ['openhands', 'acp'],
    install: 'uv tool install openhands --python 3.12',
  },
  autohand: {
    title: 'Autohand',
    command: ['autohand-acp'],
    install:
      'npm install -g @autohandai/autohand-acp, which runs https://github.com/autohandai/code-cli',
    failureMessage:
      /^(?:> \*\*Error:\*\* )?(?:Autohand (?:exited with code|terminated with signal|CLI not found)|Failed to launch Autohand)/,
  },
  letta_code: {
    title: 'Letta Code',
    command: ['letta-acp'],
    install: 'npm install -g @letta-ai/letta-acp',
    warn: (env) =>
      env.LETTA_AGENT_ID
        ? []
        : ['without LETTA_AGENT_ID, each attempt leaves a new agent in your Letta account'],
  },
  gptme: {
    title: 'gptme',
    command: ['gptme-acp'],
    install: 'uv tool install gptme-acp',
    greeting: /^ℹ\uFE0F? (?:New|Resumed) session\b/,
  },
  junie: {
    title: 'Junie',
    command: ['junie', '--acp=true'],
    install: 'npm install -g @jetbrains/junie',
  },
  // A tool's `acp` key replaces this program, and gives its arguments.
  acp: { title: 'ACP agent', command: ['acp'], install: "see the agent's own manual" },
} satisfies Partial<Record<ProviderName, AcpAgent>>;

type AcpName = keyof typeof AGENTS;

export const acpProviders = Object.fromEntries(
  Object.entries(AGENTS).map(([name, agent]) => [name, acpProvider(name as AcpName, agent)]),
) as Readonly<Record<AcpName, Provider>>;
