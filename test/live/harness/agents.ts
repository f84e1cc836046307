export interface ToolCall {
  name: string;
  input: object;
}

/** How to point one real CLI at the mock API, and what its tools are called. */
export interface Agent {
  name: string;
  /** Its path under `node_modules`, if that is not `.bin/<name>`. */
  program?: string;
  model: string;
  /** The model id that the API should then see, if it differs. */
  sentModel?: string;
  env: (url: string) => Record<string, string>;
  /** Settings files, by their path under HOME. */
  files?: (url: string) => Record<string, string>;
  write: (path: string, content: string) => ToolCall;
  shell: (command: string) => ToolCall;
}

export const KEY = 'made-up';

export const flags = (value: string, prefix: string, names: string) =>
  Object.fromEntries(names.split(' ').map((name) => [prefix + name, value]));

const quietSettings = (selectedType: string, more = {}) =>
  JSON.stringify({
    security: { auth: { selectedType } },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false },
    ...more,
  });

const codexShell = (cmd: string) => ({ name: 'exec_command', input: { cmd } });

export const codex: Agent = {
  name: 'codex',
  model: 'gpt-5.5',
  env: () => ({ OPENAI_API_KEY: KEY }),
  files: (url) => ({
    '.codex/config.toml': `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = { plugins = false, apps = false }

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "OPENAI_API_KEY"
`,
  }),
  // Codex intercepts this command and runs its own patch tool, with no shell.
  write: (path, content) =>
    codexShell(
      `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${path}\n+${content}*** End Patch\nEOF`,
    ),
  shell: codexShell,
};

export const agents: Agent[] = [
  {
    name: 'claude',
    model: 'sonnet',
    sentModel: 'claude-sonnet',
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      ...flags('1', 'DISABLE_', 'TELEMETRY ERROR_REPORTING AUTOUPDATER'),
    }),
    // A read-only stage must hold against the user's own allow rules.
    files: () => ({
      '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash', 'Write'] } }),
    }),
    write: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
    shell: (command) => ({ name: 'Bash', input: { command } }),
  },
  codex,
  {
    name: 'gemini',
    model: 'gemini-2.5-pro',
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
    files: () => ({ '.gemini/settings.json': quietSettings('gemini-api-key') }),
    write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  },
  {
    name: 'grok',
    // For a model of its own catalog, grok needs event fields that aimock does not send.
    model: 'grok-mock',
    env: (url) => ({
      GROK_XAI_API_BASE_URL: `${url}/v1`,
      GROK_CLI_CHAT_PROXY_BASE_URL: `${url}/v1`,
      XAI_API_KEY: KEY,
      GROK_DISABLE_AUTOUPDATER: '1',
      ...flags('0', 'GROK_', 'TELEMETRY_ENABLED TELEMETRY_TRACE_UPLOAD FEEDBACK_ENABLED'),
      ...flags('0', 'GROK_', 'ERROR_REPORTING TURN_SUMMARY'),
    }),
    write: (file_path, content) => ({ name: 'write', input: { file_path, content } }),
    shell: (command) => ({ name: 'run_terminal_command', input: { command, description: 'Run' } }),
  },
  {
    name: 'opencode',
    model: 'mock/large',
    sentModel: 'large',
    env: (url) => ({
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        share: 'disabled',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { small: {}, large: {} },
          },
        },
      }),
      ...flags('1', 'OPENCODE_DISABLE_', 'AUTOUPDATE MODELS_FETCH LSP_DOWNLOAD DEFAULT_PLUGINS'),
      OPENCODE_PURE: '1',
      npm_config_offline: 'true',
    }),
    write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run' } }),
  },
  {
    name: 'copilot',
    model: 'gpt-4.1',
    env: (url) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
    }),
    write: (path, file_text) => ({ name: 'create', input: { path, file_text } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run' } }),
  },
  {
    name: 'qwen',
    model: 'qwen3-coder-flash',
    env: (url) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY }),
    files: () => ({
      '.qwen/settings.json': quietSettings('openai', {
        memory: { enableManagedAutoMemory: false },
      }),
    }),
    write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
    shell: (command) => ({ name: 'run_shell_command', input: { command, is_background: false } }),
  },
];

export function agentNamed(wanted: string): Agent {
  return agents.find(({ name }) => name === wanted)!;
}
