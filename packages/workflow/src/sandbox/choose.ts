// Whether a process is confined, and by what.
import fs from 'node:fs';
import path from 'node:path';
import {
  editYaml,
  findUserConfig,
  loadConfig,
  RouterError,
  SANDBOX_MODES,
  storing,
  userConfigPath,
  type Environment,
  type Place,
  type SandboxMode,
  type Tool,
} from '@cli-router/core/internal';
import { findSandbox, type NoSandbox, type Sandbox } from '@cli-router/engine/internal';
import type { Host, RunSettings } from '../options/host.js';

export type SandboxHost = Pick<Host, 'cwd' | 'env' | 'config' | 'unattended'> &
  Pick<RunSettings, 'noSandbox'>;

/** One trial serves all that is started from one environment, such as a backlog's tasks. */
const trials = new WeakMap<Environment, Promise<Sandbox | NoSandbox>>();

/** @throws {RouterError} if `CLI_ROUTER_SANDBOX` names no mode. */
function sandboxMode({ env, config, noSandbox }: SandboxHost): SandboxMode {
  if (noSandbox) return 'off';
  const given = env.CLI_ROUTER_SANDBOX?.trim().toLowerCase();
  if (!given) return config.defaults.sandbox.mode;
  const mode = SANDBOX_MODES.find((name) => name === given);
  if (mode) return mode;
  const modes = SANDBOX_MODES.join(', ');
  throw new RouterError('usage', `CLI_ROUTER_SANDBOX must be one of ${modes}, not '${given}'.`);
}

/**
 * The sandbox for a tool, or without one for a check, a setup or a hook. `undefined` means that it
 * runs unconfined.
 * @throws {RouterError} if it must be confined, and this machine cannot do that.
 */
export async function sandboxFor(host: SandboxHost, tool?: Tool): Promise<Sandbox | undefined> {
  const mode = sandboxMode(host);
  const isRequired = mode === 'required' || host.unattended === true;
  if (mode === 'off' || (!isRequired && tool?.kind !== 'provider')) return undefined;

  const trial = trials.get(host.env) ?? findSandbox(host);
  trials.set(host.env, trial);
  const found = await trial;
  if ('name' in found) return found;
  if (!isRequired || (mode === 'auto' && (await hasUserTurnedItOff(host)))) return undefined;
  // The user may mend the machine, and ask the same process again.
  trials.delete(host.env);
  throw new RouterError('no_sandbox', describeRefusal(found, mode));
}

/** What would confine a backlog on this machine. */
export interface SandboxHealth {
  readonly mode: SandboxMode;
  readonly name: Sandbox['name'] | null;
  /** Why a backlog would be refused, and what to do about it. */
  readonly problem: string | null;
}

export async function examineSandbox(host: SandboxHost): Promise<SandboxHealth> {
  const mode = sandboxMode(host);
  try {
    const sandbox = await sandboxFor({ ...host, unattended: true });
    return { mode: sandbox ? mode : 'off', name: sandbox?.name ?? null, problem: null };
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    return { mode, name: null, problem: error.message.replaceAll('\n', ' ') };
  }
}

function describeRefusal({ cause, fix }: NoSandbox, mode: SandboxMode): string {
  const what =
    mode === 'required' ? "The sandbox's mode is 'required'" : 'Unattended work needs a sandbox';
  return [
    `${what}, and none works here: ${cause}.`,
    fix,
    'To go on without one, and let agents do all that you can, add --no-sandbox or set CLI_ROUTER_SANDBOX=off.',
  ].join('\n');
}

/** That a machine has no sandbox is no fact about a project, so the user's config counts here too. */
async function hasUserTurnedItOff(host: SandboxHost): Promise<boolean> {
  const path = findUserConfig(host);
  if (path === undefined) return false;
  const config = await loadConfig({ cwd: host.cwd, env: host.env, path }).catch(() => undefined);
  return config?.defaults.sandbox.mode === 'off';
}

/**
 * Sets the sandbox's mode to `off` in the user's own config, and returns that file.
 * @throws {RouterError} if the file is invalid, or cannot be written.
 */
export async function turnSandboxOff(place: Place): Promise<string> {
  const existing = findUserConfig(place);
  const file = existing ?? userConfigPath(place);
  const config = existing === undefined ? undefined : await loadConfig({ ...place, path: file });
  const change = { kind: 'set', path: ['defaults', 'sandbox', 'mode'], value: 'off' } as const;
  const text = editYaml(config?.layers.at(-1)?.text ?? '', [change]);
  storing(file, () => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  });
  return file;
}
