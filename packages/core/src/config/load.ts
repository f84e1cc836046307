import path from 'node:path';
import { digest } from '../digest.js';
import { displayPath, resolvePath, type Place } from '../paths.js';
import type { MergedConfig, RawRates, RawRole, RawWorkflow } from '../schema/raw.js';
import { isVarName, VAR_NAME_RULE } from '../text/placeholders.js';
import { sortedJson } from '../text/sorted-json.js';
import type { Rates } from '../vocabulary.js';
import { Problems } from '../yaml/problems.js';
import { parseSourceFile, readSource, type Origin } from '../yaml/source-file.js';
import { isMapping, type Mapping } from '../yaml/tree.js';
import { builtIn } from './built-in.js';
import { readDefaults } from './defaults.js';
import { findConfig } from './discover.js';
import { readFallbacks, readHints } from './hints.js';
import { readLayer, stackLayers, type Layer } from './layers.js';
import { layerAt, mergeLayers } from './merge.js';
import { InputFiles, Scope } from './scope.js';
import { checkStages } from './stage-rules.js';
import { readStage } from './stage.js';
import { readTool } from './tool.js';
import type { Config, Role, Workflow } from './types.js';

export interface LoadConfigOptions extends Place {
  /** The file to load; without it, the first one found in the usual places. */
  readonly path?: string | undefined;
}

/** @throws {RouterError} with every problem of the file and its layers, each on a line of its own. */
export async function loadConfig(options: LoadConfigOptions): Promise<Config> {
  const source =
    options.path === undefined ? findConfig(options) : resolvePath(options.path, options);
  if (source === undefined) {
    return { ...withRecommended(parseConfig('', 'built-in', options)), discovered: true };
  }
  const origin = { source, name: displayPath(source, options.cwd) };
  return {
    ...readConfig(await readSource(origin), origin, options),
    discovered: options.path === undefined,
  };
}

/**
 * Like `loadConfig`, for text that is already in memory. `source` names it in messages, and the
 * files that the text names are found as if it were saved there.
 */
export function parseConfig(text: string, source: string, place?: Place): Config {
  const name = place && path.isAbsolute(source) ? displayPath(source, place.cwd) : source;
  return readConfig(text, { source, name }, place ?? { cwd: '.', env: {} });
}

function readConfig(text: string, origin: Origin, place: Place): Config {
  const top = readLayer(parseSourceFile(text, origin));
  const stack = stackLayers(top, place);
  const files = stack.flatMap(({ problems }) => problems ?? []);
  // With a layer missing, all that it defines would be reported as unknown.
  if (files.some((problems) => problems.hasErrorIn('extends'))) Problems.settle(files);

  const planFile = stack.map(({ values }) => values.defaults?.plan_file).findLast(Boolean);
  const base: Layer = { source: 'built-in', text: undefined, values: { ...builtIn(planFile) } };
  const layers = [base, ...stack];
  const merged = mergeLayers(layers) as MergedConfig & Mapping;
  const inputFiles = new InputFiles(place);
  const scope = new Scope({
    problemsAt: (path) => layerAt(layers, path)?.problems ?? top.problems,
    inputFiles,
    // A tool that is malformed still has its name, so the stages that use it are not blamed too.
    tools: new Set([...Object.keys(merged.tools), ...files.flatMap(writtenTools)]),
    roles: new Set(Object.keys(merged.roles ?? {})),
  });
  const parts = {
    defaults: {
      ...readDefaults(merged.defaults),
      fallbacks: readFallbacks(merged.defaults, scope.at('defaults')),
    },
    route: readHints({ cli: merged.cli, model: merged.model, effort: merged.effort }, scope),
    vars: readVars(merged.vars ?? {}, scope.at('vars')),
    prices: readNamed(merged.prices ?? {}, scope.at('prices'), readRates),
    tools: readNamed(merged.tools, scope.at('tools'), readTool),
    roles: readNamed(merged.roles ?? {}, scope.at('roles'), readRole),
    stageLibrary: merged.stage_library.map((stage, index) =>
      readStage(stage, scope.at('stage_library', index)),
    ),
    workflows: readNamed(merged.workflows, scope.at('workflows'), readWorkflow),
  };
  return {
    source: origin.source,
    discovered: false,
    checksum: sha256(text),
    effectiveChecksum: sha256(sortedJson(merged) + inputFiles.texts.map(sha256).join('')),
    effective: merged,
    layers: layers.map(({ source, text, values }) => ({ source, text, values })),
    ...parts,
    warnings: Problems.settle(files),
  };
}

/** The config with `briefing` on for every tool, unless it says otherwise. */
export function withRecommended(config: Config): Config {
  const { defaults } = config;
  return { ...config, defaults: { ...defaults, briefing: defaults.briefing ?? true } };
}

function writtenTools({ file: { value } }: Problems): string[] {
  return isMapping(value) && isMapping(value.tools) ? Object.keys(value.tools) : [];
}

function readNamed<Raw, Value>(
  entries: Record<string, Raw>,
  scope: Scope,
  read: (name: string, raw: Raw, scope: Scope) => Value | undefined,
): Map<string, Value> {
  return new Map(
    Object.entries(entries).flatMap(([name, raw]) => {
      const value = read(name, raw, scope.at(name));
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

function readRates(_: string, raw: RawRates): Rates {
  const { input, cache_read = input, cache_write = input, output } = raw;
  return { input, cache_read, cache_write, output };
}

function readRole(_: string, raw: RawRole, scope: Scope): Role {
  return { ...readHints(raw, scope), fallbacks: readFallbacks(raw, scope) };
}

function readWorkflow(name: string, raw: RawWorkflow, scope: Scope): Workflow {
  const placed = (raw.stages ?? []).flatMap((stage, index) => {
    const at = scope.at('stages', index);
    return { stage: readStage(stage, at), scope: at };
  });
  checkStages(placed);
  return {
    name,
    route: readHints(raw, scope),
    fallbacks: readFallbacks(raw, scope),
    stages: placed.map(({ stage }) => stage),
  };
}

function sha256(data: string): string {
  return `sha256:${digest(data)}`;
}

/** A variable with no value is unset, so that a config can leave it to `--var`. */
function readVars(raw: Record<string, string | null>, scope: Scope): Map<string, string> {
  return new Map(
    Object.entries(raw).flatMap(([name, value]) => {
      if (!isVarName(name)) scope.at(name).error(VAR_NAME_RULE);
      return value === null ? [] : [[name, value]];
    }),
  );
}
