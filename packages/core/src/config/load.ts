import { createHash } from 'node:crypto';
import { displayPath, resolvePath, type Place } from '../paths.js';
import { conformConfig } from '../schema/conform.js';
import type { MergedConfig } from '../schema/raw.js';
import { sortedJson } from '../text/sorted-json.js';
import { Problems } from '../yaml/problems.js';
import { parseSourceFile, readLimited, type Origin } from '../yaml/source-file.js';
import { isMapping } from '../yaml/tree.js';
import { builtIn } from './built-in.js';
import { readDefaults } from './defaults.js';
import { findConfig } from './discover.js';
import { readHints } from './hints.js';
import { merge } from './merge.js';
import { Scope } from './scope.js';
import { checkStages } from './stage-rules.js';
import { readStage } from './stage.js';
import { readTool } from './tool.js';
import type { Config, Workflow } from './types.js';
import { enforceVersion } from './version-gate.js';

export interface LoadConfigOptions extends Place {
  /** The file to load; without it, the first one found in the usual places. */
  readonly path?: string | undefined;
}

/** @throws {RouterError} with every problem of the file, each on a line of its own. */
export async function loadConfig(options: LoadConfigOptions): Promise<Config> {
  const source =
    options.path === undefined ? findConfig(options) : resolvePath(options.path, options);
  if (source === undefined) return { ...parseConfig('', 'built-in'), discovered: true };
  const origin = { source, name: displayPath(source, options.cwd) };
  return {
    ...readConfig(await readLimited(origin), origin),
    discovered: options.path === undefined,
  };
}

/** Like `loadConfig`, for text that is already in memory. `source` names it in messages. */
export function parseConfig(text: string, source: string): Config {
  return readConfig(Buffer.from(text), { source, name: source });
}

function readConfig(bytes: Buffer, origin: Origin): Config {
  const file = parseSourceFile(bytes, origin);
  const problems = new Problems(file);
  const raw = conformConfig(file.value, problems);
  enforceVersion(raw, file, problems);
  const merged = merge(builtIn(raw.defaults?.plan_file), raw) as MergedConfig;

  // A tool that is malformed still has its name, so the stages that use it are not blamed too.
  const written = isMapping(file.value) && isMapping(file.value.tools) ? file.value.tools : {};
  const scope = new Scope(problems, {
    tools: new Set(Object.keys({ ...merged.tools, ...written })),
    roles: new Set(Object.keys(merged.roles ?? {})),
  });
  return {
    source: origin.source,
    discovered: false,
    checksum: sha256(bytes),
    effectiveChecksum: sha256(sortedJson(merged)),
    effective: { ...merged },
    defaults: readDefaults(merged.defaults),
    tools: readNamed(merged.tools, scope.at('tools'), readTool),
    roles: readNamed(merged.roles ?? {}, scope.at('roles'), (_, role, at) => readHints(role, at)),
    stageLibrary: merged.stage_library.map((stage, index) =>
      readStage(stage, scope.at('stage_library', index)),
    ),
    workflows: readNamed(merged.workflows, scope.at('workflows'), readWorkflow),
    warnings: problems.settle(),
  };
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

function readWorkflow(
  name: string,
  raw: MergedConfig['workflows'][string],
  scope: Scope,
): Workflow {
  const placed = (raw.stages ?? []).flatMap((stage, index) => {
    const at = scope.at('stages', index);
    return { stage: readStage(stage, at), scope: at };
  });
  checkStages(placed);
  return { name, route: readHints(raw, scope), stages: placed.map(({ stage }) => stage) };
}

function sha256(data: Buffer | string): string {
  return `sha256:${createHash('sha256').update(data).digest('hex')}`;
}
