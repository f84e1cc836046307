import fs from 'node:fs';
import path from 'node:path';
import { isMapping, oneLine, type Place, type ProviderName } from '@cli-router/core/internal';
import { createSupervisor } from '@cli-router/engine/internal';
import { providers, type Probe } from '@cli-router/providers/internal';
import { readModelCache } from '@cli-router/store/internal';
import { findInstalled } from './installed.js';

const VERSION: Probe<string | undefined> = {
  args: ['--version'],
  read: ({ exitCode, stdout }) =>
    exitCode === 0 ? oneLine(stdout.split('\n')[0] ?? '', 80) : undefined,
};

/** A menu may be waiting, and there is another list to offer. */
const LIST_SECONDS = 8;

export interface ProviderHealth {
  readonly name: ProviderName;
  readonly path: string | null;
  readonly version: string | null;
  /** Whether it has credentials, not whether they are valid; `null` if it cannot say. */
  readonly logged_in: boolean | null;
  readonly models: ModelList['models'];
  readonly models_source: ModelList['source'];
  /** The variables that are set to an API key, which it would bill in place of a subscription. */
  readonly api_keys: readonly string[];
}

interface ExamineOptions extends ProbeOptions {
  /** A CLI that takes seconds to list its models is not asked for them. */
  readonly quick?: boolean | undefined;
}

/** Learns what it can of a provider without a billable call. */
export async function examineProvider(
  name: ProviderName,
  options: ExamineOptions,
): Promise<ProviderHealth> {
  const { npmPackage, listModels } = providers[name];
  const program = findInstalled(name, options);
  const [version, logged_in, { models, source }] = await Promise.all([
    (program && npmPackage && packageVersion(program, npmPackage)) ??
      askProgram(program, VERSION, options),
    checkLogin(name, program, options),
    options.quick && listModels?.isSlow
      ? storedModels(name, options)
      : discoverModels(name, options),
  ]);
  return {
    name,
    path: program ?? null,
    version: version ?? null,
    logged_in,
    models,
    models_source: source,
    api_keys: keysOf(name, options),
  };
}

export async function checkLogin(
  name: ProviderName,
  program: string | undefined,
  options: ProbeOptions,
): Promise<ProviderHealth['logged_in']> {
  const check = providers[name].checkLogin;
  if (program !== undefined && check?.missesApiKeys && keysOf(name, options).length > 0)
    return true;
  return (await askProgram(program, check, options)) ?? null;
}

function keysOf(name: ProviderName, { env }: ProbeOptions): string[] {
  return providers[name].apiKeyVariables.filter((variable) => env[variable]);
}

/** The version of the npm package `name`, if `program` is a file of that package. */
function packageVersion(program: string, name: string): string | undefined {
  try {
    const file = fs.realpathSync(program);
    const folder = path.join(path.sep, 'node_modules', name, path.sep);
    const start = file.lastIndexOf(folder);
    if (start === -1) return undefined;
    const manifest = path.join(file.slice(0, start), folder, 'package.json');
    const fields: unknown = JSON.parse(fs.readFileSync(manifest, 'utf8'));
    return isMapping(fields) && typeof fields.version === 'string'
      ? oneLine(fields.version, 80)
      : undefined;
  } catch {
    // The program itself can still be asked.
    return undefined;
  }
}

export interface ModelList {
  readonly models: readonly string[];
  readonly source: 'discovered' | 'cache' | 'built-in';
}

/** The cache, else the built-in list. It starts no process. */
export function knownModels(name: ProviderName, place: Place): readonly string[] {
  return storedModels(name, place).models;
}

/** What the CLI itself lists, else `knownModels`. */
export async function discoverModels(
  name: ProviderName,
  options: ProbeOptions,
): Promise<ModelList> {
  const program = findInstalled(name, options);
  const models = await askProgram(program, providers[name].listModels, options, LIST_SECONDS);
  return models?.length ? { models, source: 'discovered' } : storedModels(name, options);
}

function storedModels(name: ProviderName, place: Place): ModelList {
  const cached = readModelCache(place).get(name);
  return cached?.length
    ? { models: cached, source: 'cache' }
    : { models: providers[name].models, source: 'built-in' };
}

export interface ProbeOptions extends Place {
  readonly signal?: AbortSignal | undefined;
}

/** Asks a CLI something that costs nothing. `undefined` if it cannot say in good time. */
async function askProgram<Answer>(
  program: string | undefined,
  probe: Probe<Answer> | undefined,
  { cwd, env, signal }: ProbeOptions,
  timeoutSeconds = 30,
): Promise<Answer | undefined> {
  if (!probe || program === undefined) return undefined;
  const supervisor = createSupervisor();
  try {
    const command = [program, ...probe.args];
    const request = { command, cwd, env, signal, timeoutSeconds, stdin: 'closed' } as const;
    const { ending, exitCode, stdout, stderr } = await supervisor.capture(request);
    if (ending !== 'exited') return undefined;
    return probe.read({ exitCode, stdout: stdout.toString(), stderr: stderr.toString() });
  } finally {
    supervisor.close();
  }
}
