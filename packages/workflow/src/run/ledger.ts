import { sumUsage, type GraphNode } from '@cli-router/core';
import { ManifestWriter } from '@cli-router/store';
import type {
  AttemptRecord,
  AttemptStart,
  Manifest,
  RunFolder,
  StageProgress,
} from '@cli-router/store';

/** Work that took this long is worth waiting for the disk. */
const COSTLY_SECONDS = 1;

export function keyOf(attempt: AttemptStart): string {
  return attempt.key ?? attempt.stage_id;
}

export function hasPassed(attempt: AttemptRecord | undefined): boolean {
  return attempt?.failure_kind === null && !attempt.unsettled;
}

/** The state of a run, which is exactly what its manifest says. Changes last once they are saved. */
export class Ledger {
  readonly #folder: RunFolder;
  readonly #writer: ManifestWriter;
  readonly #attempts: AttemptRecord[];
  readonly #progress: Map<string, StageProgress>;
  readonly #earlierSeconds: number;
  readonly #began = Date.now();
  #manifest: Manifest;
  #costly: boolean;

  constructor(folder: RunFolder, manifest: Manifest) {
    this.#folder = folder;
    this.#writer = new ManifestWriter(folder.dir);
    this.#attempts = [...manifest.stages];
    this.#progress = new Map(manifest.progress.stages.map((entry) => [entry.key, entry]));
    this.#earlierSeconds = manifest.duration_seconds;
    this.#manifest = manifest;
    this.#costly = manifest.stages.length > 0;
  }

  get manifest(): Manifest {
    return {
      ...this.#manifest,
      duration_seconds: Math.round(this.#earlierSeconds * 1000 + Date.now() - this.#began) / 1000,
      usage: sumUsage(this.#attempts.map(({ usage }) => usage)),
      stages: this.#attempts,
    };
  }

  progress({ key }: Pick<GraphNode, 'key'>): StageProgress {
    return this.#progress.get(key) ?? { key };
  }

  round(node: Pick<GraphNode, 'key'>): number {
    return this.progress(node).round ?? 1;
  }

  /** A stage's attempts in its current round. */
  attempts(node: Pick<GraphNode, 'key'>): AttemptRecord[] {
    const round = this.round(node);
    return this.#attempts.filter(
      (attempt) => keyOf(attempt) === node.key && attempt.round === round,
    );
  }

  /** The attempt with which a stage passed its current round. */
  passed(node: Pick<GraphNode, 'key'>): AttemptRecord | undefined {
    return this.attempts(node).findLast(hasPassed);
  }

  add(attempt: AttemptRecord): AttemptRecord {
    if (attempt.duration_seconds >= COSTLY_SECONDS) {
      this.#costly = true;
      if (attempt.artifacts.extracted) this.#folder.flush(attempt.artifacts.extracted);
    }
    this.#attempts.push(attempt);
    return attempt;
  }

  amend(attempt: AttemptRecord, changes: Partial<AttemptRecord>): AttemptRecord {
    const amended = {
      ...attempt,
      ...changes,
      artifacts: { ...attempt.artifacts, ...changes.artifacts },
    };
    const index = this.#attempts.lastIndexOf(attempt);
    if (index < 0) throw new Error(`A stale record of '${attempt.stage_id}' cannot be amended`);
    this.#attempts[index] = amended;
    return amended;
  }

  advance(node: Pick<GraphNode, 'key'>, changes: Partial<StageProgress>): void {
    this.#progress.set(node.key, { ...this.progress(node), ...changes });
    this.update({ progress: { ...this.#manifest.progress, stages: [...this.#progress.values()] } });
  }

  update(changes: Partial<Omit<Manifest, 'stages'>>): void {
    this.#manifest = { ...this.#manifest, ...changes };
  }

  save(): void {
    this.#writer.save(this.manifest, { flush: this.#costly });
  }
}
