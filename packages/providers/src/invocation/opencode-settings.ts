import type { Environment } from '@cli-router/core/internal';
import type { Launch } from '../provider.js';
import { addSettings } from './settings.js';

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
): Pick<Launch, 'env' | 'warnings'> {
  const permission = `${cli.toUpperCase()}_PERMISSION`;
  const config = `${cli.toUpperCase()}_CONFIG_CONTENT`;
  const general = { edit: 'deny', bash: 'deny' };
  // The user's settings may be in the second variable, and must not be replaced unseen.
  if (!env) return { env: { [permission]: JSON.stringify(general) } };
  const own = addSettings(env, config, { agent: { [agent]: READING_AGENT } });
  const notEnforced = `${config} is not plain JSON, so your ${agent} agent's rules may let ${cli} edit files`;
  return {
    env: {
      // It would skip a value that is not JSON, so nothing is lost by replacing one.
      [permission]: JSON.stringify(general),
      ...addSettings(env, permission, general),
      ...own,
    },
    warnings: config in own ? [] : [notEnforced],
  };
}
