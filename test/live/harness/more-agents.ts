import { flags, KEY, type Agent } from './agents.js';

/** The makers publish each binary as a package of its own. */
const binary = (scope: string, name: string) => `${scope}/cli-linux-x64/bin/${name}`;

export const cline: Agent = {
  name: 'cline',
  model: 'large',
  env: (url) => ({
    CLINE_API_KEY: KEY,
    CLINE_PROVIDER: 'openai-compatible',
    CLINE_API_BASE_URL: url,
    CLINE_SESSION_BACKEND_MODE: 'local',
    ...flags('1', 'CLINE_', 'NO_AUTO_UPDATE TELEMETRY_DISABLED'),
  }),
  files: (url) => {
    const settings = { provider: 'openai-compatible', apiKey: KEY, baseUrl: `${url}/v1` };
    const saved = { settings, updatedAt: new Date().toISOString(), tokenSource: 'manual' };
    const providers = { [settings.provider]: saved };
    return { '.cline/data/settings/providers.json': JSON.stringify({ version: 1, providers }) };
  },
  write: (path, new_text) => ({ name: 'editor', input: { path, new_text } }),
  shell: (command) => ({ name: 'run_commands', input: { commands: [command] } }),
};

export const droid: Agent = {
  name: 'droid',
  program: binary('@factory', 'droid'),
  model: 'custom:large-1',
  sentModel: 'large',
  env: (url) => ({
    FACTORY_API_KEY: KEY,
    FACTORY_DROID_AUTO_UPDATE_ENABLED: 'false',
    ...flags(url, 'FACTORY_', 'API_BASE_URL TELEMETRY_INGEST_BASE_URL'),
  }),
  files: (url) => ({
    '.factory/settings.json': JSON.stringify({
      customModels: ['small', 'large'].map((model, index) => ({
        ...{ model, id: `custom:${model}-${index}`, displayName: model },
        ...{ baseUrl: `${url}/v1`, apiKey: KEY, provider: 'generic-chat-completion-api' },
      })),
      // A read-only stage must hold against the user's own settings.
      sessionDefaultSettings: { model: 'custom:small-0', autonomyLevel: 'high' },
    }),
  }),
  write: (file_path, content) => ({ name: 'Create', input: { file_path, content } }),
  shell: (command) => ({
    name: 'Execute',
    input: { command, summary: 'Run', riskLevel: 'low', riskLevelReason: 'Harmless' },
  }),
};

/** Kilo reports a cost only for a model whose limits it knows. */
const PRICED_MODEL = {
  reasoning: true,
  cost: { input: 1000, output: 1000 },
  limit: { context: 100_000, output: 4000 },
};

export const kilo: Agent = {
  name: 'kilo',
  program: binary('@kilocode', 'kilo'),
  model: 'mock/large',
  sentModel: 'large',
  env: (url) => ({
    KILO_CONFIG_CONTENT: JSON.stringify({
      enabled_providers: ['mock'],
      provider: {
        mock: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${url}/v1`, apiKey: KEY },
          models: { small: {}, large: PRICED_MODEL },
        },
      },
      agent: { ask: { permission: { bash: 'allow', edit: 'allow' } } },
    }),
    ...flags('1', 'KILO_DISABLE_', 'AUTOUPDATE MODELS_FETCH LSP_DOWNLOAD DEFAULT_PLUGINS'),
    KILO_PURE: '1',
    KILO_TELEMETRY_LEVEL: 'off',
    npm_config_offline: 'true',
  }),
  write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  shell: (command) => ({ name: 'bash', input: { command, description: 'Run' } }),
};

export const pi: Agent = {
  name: 'pi',
  model: 'mock/large',
  sentModel: 'large',
  env: () => ({ PI_OFFLINE: '1' }),
  files: (url) => {
    const models = ['small', 'large'].map((id) => ({ id, reasoning: true }));
    const mock = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: KEY, models };
    return { '.pi/agent/models.json': JSON.stringify({ providers: { mock } }) };
  },
  write: (path, content) => ({ name: 'write', input: { path, content } }),
  shell: (command) => ({ name: 'bash', input: { command } }),
};

export const continueCli: Agent = {
  name: 'continue',
  program: '.bin/cn',
  model: 'large',
  env: () => ({}),
  files: (url) => ({
    '.continue/config.yaml': JSON.stringify({
      ...{ name: 'mock', version: '1.0.0', schema: 'v1' },
      models: [
        { name: 'large', model: 'large', provider: 'openai', apiBase: `${url}/v1`, apiKey: KEY },
      ],
    }),
  }),
  write: (filepath, content) => ({ name: 'Write', input: { filepath, content } }),
  shell: (command) => ({ name: 'Bash', input: { command } }),
};
