import { isMapping, type Environment } from '@cli-router/core/internal';
import { Json } from '../output/json.js';
import type { InvocationParts } from '../provider.js';

type Settings = Readonly<Record<string, unknown>>;

/**
 * The last rule that matches wins, and a merged key keeps the place that the user gave it. Written
 * as patterns, these are keys of their own, and so come after all of the user's. `task` is denied
 * with `edit` and `bash`, since a subagent has rules of its own.
 */
const READING_AGENT = {
  disable: false,
  mode: 'primary',
  permission: { 'edi?': 'deny', 'bas?': 'deny', 'tas?': 'deny' },
};

/** For OpenCode and its fork, whose `agent` for reading would still run shell commands. */
export function readOnlySettings(
  cli: 'opencode' | 'kilo',
  agent: string,
  env: Environment | undefined,
): Pick<InvocationParts, 'env' | 'warnings'> {
  const permission = `${cli.toUpperCase()}_PERMISSION`;
  const config = `${cli.toUpperCase()}_CONFIG_CONTENT`;
  const general = { edit: 'deny', bash: 'deny' };
  // The user's settings may be in the second variable, and must not be replaced unseen.
  if (!env) return { env: { [permission]: JSON.stringify(general) } };
  const own = addSettings(env, config, { agent: { [agent]: READING_AGENT } });
  const notEnforced = `${config} is not plain JSON, so your ${agent} agent's rules may let ${cli} edit files`;
  return {
    env: {
      // The CLI would skip a value that is not JSON, so nothing is lost by replacing one.
      [permission]: JSON.stringify(general),
      ...addSettings(env, permission, general),
      ...own,
    },
    warnings: config in own ? [] : [notEnforced],
  };
}

/**
 * The variable that holds a CLI's settings as JSON, with more added to what the user put there.
 * One that is not plain JSON is left out, and so stays as it is.
 */
export function addSettings(
  env: Environment | undefined,
  variable: string,
  added: Settings,
): Record<string, string> {
  const text = env?.[variable] ?? '';
  const own = text.trim() === '' ? {} : Json.parse(text).value;
  return isMapping(own) ? { [variable]: JSON.stringify(merged(own, added)) } : {};
}

function merged(own: Settings, added: Settings): Settings {
  const result = { ...own };
  for (const [key, value] of Object.entries(added)) {
    const earlier = own[key];
    result[key] = isMapping(earlier) && isMapping(value) ? merged(earlier, value) : value;
  }
  return result;
}
