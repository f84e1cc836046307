import fs from 'node:fs';
import path from 'node:path';
import {
  ROUTER_VERSION,
  sumUsage,
  type Config,
  type FailureKind,
  type Usage,
} from '@cli-router/core/internal';
import {
  manifestPath,
  readExcerpt,
  type AttemptRecord,
  type Caution,
  type ChangeSummary,
  type CommandResult,
  type Evidence,
  type Hold,
  type Manifest,
  type NextStep,
  type RunOutcome,
  type RunStatus,
  type SavedManifest,
} from '@cli-router/store/internal';
import { nextStepOf, outcomeOf } from '../state/manifest.js';

const ANSWER_BYTES = 64_000;

/** An attempt, with the paths of its artifacts made absolute. */
export interface ReceiptStage extends Omit<
  AttemptRecord,
  'command' | 'conversation' | 'fallback_reason'
> {
  readonly fallback_used: boolean;
  readonly fallback_reason: string | null;
}

/** What `--json` prints. Fields are added, and never renamed or dropped. */
export interface Receipt {
  readonly schema_version: 1;
  readonly cli_router_version: string;
  readonly command: string;
  readonly config: Readonly<Record<'source' | 'checksum' | 'effective_checksum', string | null>>;
  readonly workflow: string | null;
  readonly run_id: string | null;
  readonly run_dir: string | null;
  readonly status: RunStatus | null;
  readonly overall_outcome: 'success' | 'failed';
  /** What the run came to; `null` while it runs or waits for approval. */
  readonly outcome: RunOutcome | null;
  /** The last stage's, up to 64 kB. */
  readonly answer: string | null;
  readonly question: string | null;
  readonly cautions: readonly Caution[];
  /** What the agents changed in all, without the plan file; `null` if that is not tracked. */
  readonly changes: ChangeSummary | null;
  /** What the checks showed of the change; `null` if none has seen it. */
  readonly evidence: Evidence | null;
  /** Why the outcome is `held`. */
  readonly holds: readonly Hold[];
  /** The checks as they went before any edit. */
  readonly baseline: readonly CommandResult[];
  readonly next_step: NextStep | null;
  readonly parent_run_id: string | null;
  readonly exit_code: number;
  readonly failure_kind: FailureKind | null;
  readonly error: string | null;
  /** Set if it failed only because no provider could work, so the task is not at fault. */
  readonly unavailable: NonNullable<Manifest['unavailable']> | null;
  readonly warnings: readonly string[];
  readonly duration_seconds: number;
  readonly fallback_used: boolean;
  readonly fallback_reason: string | null;
  readonly usage: Usage;
  /** What confined its agents; `null` if nothing did. */
  readonly sandbox: NonNullable<Manifest['request']['sandbox']> | null;
  readonly branch: string | null;
  readonly plan_path: string | null;
  readonly artifacts: {
    readonly plan?: string;
    readonly run_manifest?: string;
    readonly diff?: string;
  };
  readonly stages: readonly ReceiptStage[];
}

/** The receipt of a command that ran no workflow. */
export function createReceipt(
  command: string,
  config: Config | undefined,
  fields: Partial<Omit<Receipt, 'overall_outcome'>> = {},
): Receipt {
  return {
    schema_version: 1,
    cli_router_version: ROUTER_VERSION,
    command,
    config: {
      source: config?.source ?? null,
      checksum: config?.checksum ?? null,
      effective_checksum: config?.effectiveChecksum ?? null,
    },
    workflow: null,
    run_id: null,
    run_dir: null,
    status: null,
    overall_outcome: fields.exit_code ? 'failed' : 'success',
    outcome: null,
    answer: null,
    question: null,
    cautions: [],
    changes: null,
    evidence: null,
    holds: [],
    baseline: [],
    next_step: null,
    parent_run_id: null,
    exit_code: 0,
    failure_kind: null,
    error: null,
    unavailable: null,
    warnings: config?.warnings ?? [],
    duration_seconds: 0,
    fallback_used: false,
    fallback_reason: null,
    usage: sumUsage([]),
    sandbox: null,
    branch: null,
    plan_path: null,
    artifacts: {},
    stages: [],
    ...fields,
  };
}

export function runReceipt(command: string, manifest: Manifest, runDir: string): Receipt {
  const fallback = manifest.stages.find((attempt) => attempt.fallback_reason);
  const plan = path.resolve(runDir, manifest.request.cwd, manifest.plan_path);
  return createReceipt(command, undefined, {
    ...resultsOf(manifest, runDir),
    branch: manifest.branch,
    config: manifest.config,
    workflow: manifest.workflow,
    run_id: manifest.run_id,
    run_dir: runDir,
    status: manifest.status,
    outcome: outcomeOf(manifest, manifest.status),
    baseline: (manifest.baseline ?? []).map((result) => ({
      ...result,
      output: path.join(runDir, result.output),
    })),
    next_step: nextStepOf(manifest, manifest.status),
    exit_code: manifest.exit_code ?? 0,
    failure_kind: manifest.failure_kind,
    duration_seconds: manifest.duration_seconds,
    fallback_used: fallback !== undefined,
    fallback_reason: fallback?.fallback_reason ?? null,
    usage: manifest.usage,
    plan_path: manifest.workflow === null ? null : manifest.plan_path,
    artifacts: {
      // A run on a branch has its plan there, and the file of that name in the checkout is another.
      ...(manifest.workflow !== null &&
        manifest.branch === null &&
        !manifest.request.in_worktree && { plan }),
      run_manifest: manifestPath(runDir),
      ...(manifest.diff !== null && { diff: path.join(runDir, manifest.diff) }),
    },
    stages: manifest.stages.map((attempt) => receiptStage(attempt, runDir)),
  });
}

/** What a receipt and the details of a past run both say. */
export type RunResults = Pick<
  Receipt,
  'error' | 'answer' | 'question' | 'warnings' | 'unavailable'
> &
  Pick<Receipt, 'cautions' | 'changes' | 'evidence' | 'holds' | 'parent_run_id' | 'sandbox'>;

export function resultsOf(saved: SavedManifest, runDir: string): RunResults {
  return {
    error: saved.error ?? null,
    answer: lastAnswer(saved, runDir),
    question: saved.question ?? null,
    warnings: saved.warnings ?? [],
    unavailable: saved.unavailable ?? null,
    cautions: saved.cautions ?? [],
    changes: saved.changes ?? null,
    evidence: saved.evidence ?? null,
    holds: saved.holds ?? [],
    parent_run_id: saved.parent_run_id ?? null,
    sandbox: saved.request?.sandbox ?? null,
  };
}

function lastAnswer({ stages = [] }: SavedManifest, runDir: string): string | null {
  const name = stages.findLast(({ artifacts }) => artifacts?.extracted)?.artifacts?.extracted;
  const file = name && path.join(runDir, path.basename(name));
  return file && fs.existsSync(file) ? readExcerpt(file, ANSWER_BYTES) : null;
}

/* eslint-disable @typescript-eslint/no-unused-vars -- a command may hold the whole prompt */
function receiptStage(
  { command, conversation, ...attempt }: AttemptRecord,
  runDir: string,
): ReceiptStage {
  const names = Object.entries(attempt.artifacts) as [string, string | undefined][];
  return {
    ...attempt,
    fallback_used: attempt.fallback_reason !== undefined,
    fallback_reason: attempt.fallback_reason ?? null,
    checks: attempt.checks?.map((check) => ({ ...check, output: path.join(runDir, check.output) })),
    artifacts: Object.fromEntries(
      names.flatMap(([kind, name]) =>
        name === undefined ? [] : [[kind, path.join(runDir, name)]],
      ),
    ),
  };
}
