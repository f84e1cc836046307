// What each agent CLI keeps outside the project, which is what a sandbox must know of it.
import type { Environment, ProviderName } from '@cli-router/core/internal';

/** Paths are absolute, or start with `~`. In a variable's name, `*` stands for any text. */
export interface Footprint {
  /** The folders of its login and conversations. It writes them, and no other process sees them. */
  readonly state: readonly string[];
  /** Files elsewhere that it alone may read. */
  readonly ownFiles?: readonly string[];
  /** What in its state can start a program or steer a later run, and so stays read-only. */
  readonly settings?: readonly string[];
  /** Folders of scripts that its other sessions run. It gets empty ones. */
  readonly scripts?: readonly string[];
  /** Settings that it would make at its first start: the text of each file, or `null` for a folder. */
  readonly firstStart?: Readonly<Record<string, string | null>>;
  /** Credentials that are otherwise hidden, and that it needs. */
  readonly reads?: readonly string[];
  readonly writes?: readonly string[];
  /** Variables that are otherwise withheld, and that it needs. */
  readonly variables: readonly string[];
  /** The CLI confines its own commands, which takes a sandbox inside ours. */
  readonly hasSandbox?: boolean;
}

export interface Machine {
  readonly env: Environment;
  /** A file's text; empty if there is none. */
  readonly read: (file: string) => string;
}

const ANTHROPIC = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'];
const OPENAI = ['OPENAI_API_KEY', 'CODEX_API_KEY'];
const GEMINI = ['GEMINI_API_KEY', 'GOOGLE_API_KEY'];
const COPILOT = ['COPILOT_GITHUB_TOKEN', 'COPILOT_PROVIDER_API_KEY'];

/** The keys of model APIs, which only an agent gets. */
export const MODEL_KEYS = [
  ...[...ANTHROPIC, ...OPENAI, ...GEMINI, ...COPILOT],
  ...['XAI_API_KEY', 'CURSOR_API_KEY', 'FACTORY_API_KEY', 'CLINE_API_KEY', 'KILO_API_KEY'],
];

const AWS = { variables: ['AWS_*'], reads: ['~/.aws'], writes: ['~/.aws/sso/cache'] };
const GOOGLE_CLOUD = { variables: ['GOOGLE_*', 'CLOUDSDK_*'], reads: ['~/.config/gcloud'] };
const AZURE = { variables: ['AZURE_*'], writes: ['~/.azure'] };
const KEYCHAIN = { variables: [], writes: ['~/Library/Keychains'] };

type Credentials = Pick<Footprint, 'variables' | 'reads' | 'writes'>;

function credentials(...parts: (Credentials | false)[]): Required<Credentials> {
  const used = parts.filter((part) => part !== false);
  return {
    variables: used.flatMap(({ variables }) => variables),
    reads: used.flatMap(({ reads = [] }) => reads),
    writes: used.flatMap(({ writes = [] }) => writes),
  };
}

function within(folder: string, names: string): string[] {
  return names.split(/\s+/).map((name) => `${folder}/${name}`);
}

/** For a CLI that can use any maker's models, and keeps all that it has in one folder. */
function oneFolder(folder: string, settings?: string): Footprint {
  return {
    state: [folder],
    settings: settings === undefined ? [] : within(folder, settings),
    variables: MODEL_KEYS,
  };
}

/** For one that keeps its settings apart, where they are read-only like any other file. */
function xdgFolders(name: string, env: Environment): Footprint {
  return {
    state: [
      `${env.XDG_DATA_HOME ?? '~/.local/share'}/${name}`,
      `${env.XDG_STATE_HOME ?? '~/.local/state'}/${name}`,
    ],
    variables: MODEL_KEYS,
  };
}

function opencodeFamily(name: string, env: Environment): Footprint {
  const ignored = 'node_modules\npackage.json\npackage-lock.json\nbun.lock\n.gitignore';
  return {
    ...xdgFolders(name, env),
    firstStart: { [`${env.XDG_CONFIG_HOME ?? '~/.config'}/${name}/.gitignore`]: ignored },
  };
}

const FOOTPRINTS: Readonly<Record<ProviderName, (machine: Machine) => Footprint>> = {
  claude({ env, read }) {
    const folder = env.CLAUDE_CONFIG_DIR ?? '~/.claude';
    const settings = read(`${folder}/settings.json`);
    const uses = (cloud: string): boolean =>
      Boolean(env[`CLAUDE_CODE_USE_${cloud}`]) || settings.includes(`CLAUDE_CODE_USE_${cloud}`);
    return {
      state: [folder],
      ownFiles: ['~/.claude.json'],
      settings: within(
        folder,
        `settings.json settings.local.json .claude.json .config.json CLAUDE.md AGENTS.md agents
         commands skills rules workflows output-styles plugins hooks local`,
      ),
      scripts: within(folder, 'shell-snapshots session-env'),
      firstStart: {
        [`${folder}/plugins`]: null,
        ...(env.CLAUDE_CONFIG_DIR !== undefined && { [`${folder}/.claude.json`]: '{}' }),
      },
      ...credentials(
        { variables: ANTHROPIC },
        KEYCHAIN,
        uses('BEDROCK') && AWS,
        uses('VERTEX') && GOOGLE_CLOUD,
        uses('FOUNDRY') && AZURE,
      ),
    };
  },
  codex({ env, read }) {
    const folder = env.CODEX_HOME ?? '~/.codex';
    const config = read(`${folder}/config.toml`);
    const keysOfOtherApis = config.match(/(?<=\benv_key\s*=\s*["'])\w+/g) ?? [];
    return {
      state: [folder],
      settings: within(
        folder,
        `config.toml hooks.json .env environments.toml AGENTS.md AGENTS.override.md rules agents
         skills prompts plugins packages`,
      ),
      scripts: within(folder, 'shell_snapshots tmp'),
      firstStart: { [`${folder}/skills`]: null },
      hasSandbox: true,
      ...credentials(
        { variables: [...OPENAI, ...keysOfOtherApis] },
        KEYCHAIN,
        config.includes('amazon-bedrock') && AWS,
      ),
    };
  },
  gemini({ env, read }) {
    const folder = `${env.GEMINI_CLI_HOME ?? '~'}/.gemini`;
    const usesCloud =
      Boolean(env.GOOGLE_GENAI_USE_VERTEXAI) || read(`${folder}/settings.json`).includes('vertex');
    return {
      state: [folder],
      settings: within(
        folder,
        `settings.json .env GEMINI.md trustedFolders.json trusted_hooks.json extensions policies
         agents skills commands`,
      ),
      ...credentials({ variables: GEMINI }, KEYCHAIN, usesCloud && GOOGLE_CLOUD),
    };
  },
  grok({ env }) {
    const folder = env.GROK_HOME ?? '~/.grok';
    return {
      ...oneFolder(
        folder,
        'config.toml AGENTS.md bin downloads hooks plugins agents skills rules commands',
      ),
      firstStart: { [`${folder}/config.toml`]: '' },
      variables: ['XAI_API_KEY'],
    };
  },
  opencode: ({ env }) => opencodeFamily('opencode', env),
  copilot({ env }) {
    const folder = env.COPILOT_HOME ?? '~/.copilot';
    return {
      ...oneFolder(
        folder,
        `config.json settings.json mcp-config.json lsp-config.json permissions-config.json
         providers.json copilot-instructions.md hooks agents skills instructions installed-plugins`,
      ),
      // Without this key it tries to write the file, and exits 1 with no message.
      firstStart: { [`${folder}/config.json`]: JSON.stringify({ firstLaunchAt: new Date() }) },
      ...credentials({ variables: [...COPILOT, 'GH_TOKEN', 'GITHUB_TOKEN'] }, KEYCHAIN),
    };
  },
  qwen: ({ env }) =>
    oneFolder(
      env.QWEN_HOME ?? '~/.qwen',
      'settings.json .env QWEN.md trustedFolders.json extensions agents skills commands rules',
    ),
  cursor: ({ env }) => ({
    state: ['~/.cursor', `${env.XDG_CONFIG_HOME ?? '~/.config'}/cursor`],
    settings: within('~/.cursor', 'mcp.json hooks.json rules commands agents skills extensions'),
    ...credentials({ variables: ['CURSOR_API_KEY'] }, KEYCHAIN),
  }),
  hermes: ({ env }) =>
    oneFolder(
      env.HERMES_HOME ?? '~/.hermes',
      'config.yaml .env SOUL.md hermes-agent hooks plugins cron',
    ),
  pi: ({ env }) =>
    oneFolder(
      env.PI_CODING_AGENT_DIR ?? '~/.pi/agent',
      'settings.json models.json AGENTS.md SYSTEM.md APPEND_SYSTEM.md extensions skills prompts bin',
    ),
  continue: ({ env }) =>
    oneFolder(
      env.CONTINUE_GLOBAL_DIR ?? '~/.continue',
      'config.yaml config.json config.ts .env settings.json rules prompts mcpServers skills',
    ),
  aider: () => oneFolder('~/.aider'),
  cline: ({ env }) =>
    oneFolder(
      env.CLINE_DIR ?? '~/.cline',
      'data/settings/cline_mcp_settings.json hooks plugins rules skills workflows',
    ),
  droid: () => ({
    ...oneFolder(
      '~/.factory',
      `settings.json settings.local.json config.json mcp.json AGENTS.md hooks.json hooks droids
       commands skills`,
    ),
    firstStart: { '~/.factory/droids': null },
  }),
  kilo({ env }) {
    const footprint = opencodeFamily('kilo', env);
    const policies = `${env.XDG_STATE_HOME ?? '~/.local/state'}/kilo-sandbox-policy`;
    return { ...footprint, state: [...footprint.state, policies] };
  },
  auggie: () => oneFolder('~/.augment', 'settings.json rules commands'),
  goose: ({ env }) => xdgFolders('goose', env),
  kimi: () => oneFolder('~/.kimi-code', 'config.toml mcp.json'),
  kiro: ({ env }) => ({
    ...oneFolder('~/.kiro', 'settings agents steering'),
    state: ['~/.kiro', `${env.XDG_DATA_HOME ?? '~/.local/share'}/kiro-cli`],
  }),
  mistral: ({ env }) => oneFolder(env.VIBE_HOME ?? '~/.vibe', 'config.toml .env agents tools'),
  openhands: () => oneFolder('~/.openhands', 'mcp.json'),
  autohand: () => oneFolder('~/.autohand'),
  letta_code: () => oneFolder('~/.letta'),
  gptme: ({ env }) => xdgFolders('gptme', env),
  junie: () => oneFolder('~/.junie'),
  acp: () => ({ state: [], variables: MODEL_KEYS }),
};

/** Nothing is known of a program with no provider, but that it may need a model's key. */
export function footprintOf(provider: ProviderName | undefined, machine: Machine): Footprint {
  return FOOTPRINTS[provider ?? 'acp'](machine);
}
