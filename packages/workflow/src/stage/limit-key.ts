import path from 'node:path';
import { varsIn } from '@cli-router/core/internal';
import type { LimitKey } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';

/** Programs that only start the agent that their arguments name. */
const LAUNCHER =
  /^(?:node|npx|npm|pnpm|yarn|bunx?|deno|python[\d.]*|uvx?|pipx|ruby|(?:ba|z)?sh|pwsh|env|timeout|docker|podman|ssh)(?:\.exe)?$/;

export type KeyContext = Uses<'host' | 'secrets' | 'vars'>;

/** Routes with the same key are taken to share an account, and so its limits and outages. */
export function limitKey(context: KeyContext, prepared: PreparedRoute): LimitKey {
  const { command, labels, route } = prepared;
  const program = context.secrets.redact(path.normalize(command[0] ?? ''));
  const more = [...choosingArguments(prepared), ...choosingVariables(context, prepared)];
  // Left out when empty, so that the limits of earlier releases keep their keys.
  const environment = { ...route.tool.environment, ...(more.length > 0 && { more }) };
  return { program, model: labels.model, environment };
}

/** The arguments that may choose another agent, API or profile. */
function choosingArguments({ route: { tool } }: PreparedRoute): readonly string[] {
  if (tool.kind === 'provider') return tool.extraArgs;
  return LAUNCHER.test(path.basename(tool.command[0] ?? '')) ? tool.command : [];
}

/** What chooses a tool's account from outside its settings: the shell's variables, and `--var`. */
function choosingVariables(
  { host, vars }: KeyContext,
  { provider, route }: PreparedRoute,
): string[] {
  const { set } = route.tool.environment;
  const inherited = (provider?.conversations?.accountVariables ?? [])
    .filter((name) => host.env[name] && set[name] === undefined)
    .map((name) => `${name}=${host.env[name] ?? ''}`);
  const filled = Object.values(set)
    .flatMap(varsIn)
    .map((name) => vars.get(name) ?? '');
  return [...inherited, ...filled];
}
