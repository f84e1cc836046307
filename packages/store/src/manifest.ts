import fs from 'node:fs';
import path from 'node:path';
import { fromYaml, isMapping, toYaml } from '@cli-router/core/internal';
import { upgradeManifest } from './legacy/manifest.js';
import { attemptMetrics, runMetrics } from './metrics.js';
import { readExcerpt } from './open-file.js';
import type { Manifest, SavedManifest } from './records.js';
import { replaceFile } from './replace-file.js';

/** Begins the last line, a comment with the head as JSON, which is many times quicker to parse. */
const HEAD_MARK = '# head: ';
const MOST_HEAD_BYTES = 8000;

export function manifestPath(runDir: string): string {
  return path.join(runDir, 'run.yaml');
}

/**
 * Saves a run's manifest again and again. Records are immutable, so the YAML of each is made only
 * once, and a save costs little more than the write however long the run has grown.
 */
export class ManifestWriter {
  readonly #file: string;
  readonly #sections = new WeakMap<object, Buffer>();
  readonly #metrics = new WeakMap<object, Buffer>();

  constructor(runDir: string) {
    this.#file = manifestPath(runDir);
  }

  save(manifest: Manifest, { flush }: { readonly flush: boolean }): void {
    const { config, warnings, diff, request, progress, stages, ...rest } = manifest;
    const { cautions, changes, evidence, holds, baseline, ...head } = rest;
    const list = stages.length > 0 ? 'stages:\n' : 'stages: []\n';
    const content = Buffer.concat([
      Buffer.from(`${toYaml({ ...head, metrics: runMetrics(manifest) })}  ${list}`),
      ...stages.map((attempt) =>
        // Every value in it is a number or a short name, so it fits one line of a nested list.
        cached(this.#metrics, attempt, () => `    - ${toYaml(attemptMetrics(attempt), 'flow')}`),
      ),
      Buffer.from(toYaml({ diff, warnings, cautions, changes, evidence, holds, baseline })),
      cached(this.#sections, config, () => toYaml({ config })),
      cached(this.#sections, request, () => toYaml({ request })),
      cached(this.#sections, progress, () => toYaml({ progress })),
      Buffer.from(list),
      ...stages.map((attempt) => cached(this.#sections, attempt, () => toYaml([attempt]))),
      Buffer.from(headComment(head)),
    ]);
    replaceFile(this.#file, content, { tag: 'new', flush });
  }
}

function headComment(head: object): string {
  // YAML allows fewer characters in a comment than JSON does in a string.
  const escape = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const line = `${HEAD_MARK}${JSON.stringify(head).replace(/[^ -~]/g, escape)}\n`;
  return line.length < MOST_HEAD_BYTES ? line : '';
}

function cached(cache: WeakMap<object, Buffer>, key: object, make: () => string): Buffer {
  const known = cache.get(key) ?? Buffer.from(make());
  cache.set(key, known);
  return known;
}

/** `undefined` if there is none, or it is damaged. */
export function readManifest(runDir: string): SavedManifest | undefined {
  const manifest = parse(runDir, (text) => text);
  const { stages = [] } = manifest ?? {};
  return Array.isArray(stages) && stages.every(isMapping) ? manifest : undefined;
}

/** Reads only what comes before the attempts, which is several times quicker. */
export function readManifestHead(runDir: string): SavedManifest | undefined {
  // Nested keys and the lines of a long text are indented, so only a top-level key can match.
  const head = (text: string): string => text.split(/\n(?:metrics|result):/, 1)[0] ?? '';
  return readHeadComment(runDir) ?? parse(runDir, head);
}

function readHeadComment(runDir: string): SavedManifest | undefined {
  try {
    const [, json] = readExcerpt(manifestPath(runDir), -MOST_HEAD_BYTES).split(`\n${HEAD_MARK}`);
    return json === undefined
      ? undefined
      : upgradeManifest(JSON.parse(json) as Record<string, unknown>);
  } catch {
    return undefined;
  }
}

function parse(runDir: string, cut: (text: string) => string): SavedManifest | undefined {
  try {
    const value = fromYaml(`${cut(fs.readFileSync(manifestPath(runDir), 'utf8'))}\n`);
    return isMapping(value) ? upgradeManifest(value) : undefined;
  } catch {
    return undefined;
  }
}
