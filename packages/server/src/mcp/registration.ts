import { RouterError } from '@cli-router/core/internal';
import { providers } from '@cli-router/providers/internal';

const NAME = 'cli-router';

/** How to tell one agent CLI of the server: a command to run, or text to add to a file. */
export type Registration = { readonly note?: string } & (
  { readonly command: readonly string[] } | { readonly file: string; readonly text: string }
);

const CLIENTS: Readonly<Record<string, (server: readonly string[]) => Registration>> = {
  claude: (server) => ({
    command: ['claude', 'mcp', 'add', '--scope', 'user', NAME, '--', ...server],
    note: `claude -p refuses its tools without --allowedTools=mcp__${NAME}`,
  }),
  codex: ([program, ...args]) => ({
    file: '~/.codex/config.toml',
    text: [
      `[mcp_servers.${NAME}]`,
      `command = ${JSON.stringify(program)}`,
      `args = ${JSON.stringify(args)}`,
      `env_vars = ${JSON.stringify(agentVariables())}`,
      // Without this, codex may begin its turn before the server has listed its tools.
      'required = true',
      '# To let codex delegate and stop without asking you, as `codex exec` needs:',
      '# default_tools_approval_mode = "approve"',
    ].join('\n'),
    note: 'codex passes a server few variables but those in env_vars; add any that your checks need',
  }),
  // Without `--`, these two would take the server's flags for their own.
  gemini: (server) => ({
    ...settings('~/.gemini/settings.json', server),
    note: 'gemini passes a server no API keys; name them under "env" if the other agents need them',
  }),
  qwen: (server) => settings('~/.qwen/settings.json', server),
  grok: (server) => ({ command: ['grok', 'mcp', 'add', NAME, '--', ...server] }),
  copilot: (server) => ({ command: ['copilot', 'mcp', 'add', NAME, '--', ...server] }),
  opencode: (command) => ({
    file: '~/.config/opencode/opencode.json',
    text: JSON.stringify({ mcp: { [NAME]: { type: 'local', command } } }, null, 2),
  }),
};

/**
 * `server` is the command that starts it, such as `['cli-router', 'mcp']`.
 * @throws {RouterError} if it is not known how that CLI is told.
 */
export function mcpRegistration(cli: string, server: readonly string[]): Registration {
  const register = Object.hasOwn(CLIENTS, cli) ? CLIENTS[cli] : undefined;
  if (register) return register(server);
  throw new RouterError(
    'usage',
    `No MCP setup is known for '${cli}'. Choose from: ${Object.keys(CLIENTS).join(', ')}.`,
  );
}

function settings(file: string, [command, ...args]: readonly string[]): Registration {
  return { file, text: JSON.stringify({ mcpServers: { [NAME]: { command, args } } }, null, 2) };
}

/** What tells each agent which account to use, and the router whether to confine it. */
function agentVariables(): string[] {
  const names = Object.values(providers)
    .filter(({ untested }) => !untested)
    .flatMap(({ apiKeyVariables = [], conversations }) => [
      ...apiKeyVariables,
      ...(conversations?.accountVariables ?? []),
    ]);
  return [...new Set([...names, 'CLI_ROUTER_SANDBOX'])].sort();
}
