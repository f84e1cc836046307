import type { RawDefaults } from '../schema/raw.js';
import { parseDollars, parseDuration, parsePercent } from '../text/quantities.js';
import { readSandboxChanges } from './sandbox.js';
import type { Defaults } from './types.js';

export function readDefaults(raw: RawDefaults): Omit<Defaults, 'fallbacks'> {
  return {
    planFile: raw.plan_file,
    runDir: raw.run_dir,
    stopOnFailure: raw.stop_on_failure,
    tuiVerbosity: raw.tui_verbosity,
    log: {
      dir: raw.log_dir,
      level: raw.log_level === 'WARN' ? 'WARNING' : raw.log_level,
      maxBytes: raw.log_max_bytes ?? 1_000_000,
      backupCount: raw.log_backup_count ?? 5,
    },
    maxParallel: raw.max_parallel ?? 4,
    worktreeSetup: raw.worktree_setup,
    setupTimeoutSeconds: raw.setup_timeout_seconds ?? 1800,
    failoverAfterSeconds: raw.failover_after_seconds ?? 20,
    rememberLimits: raw.remember_limits ?? true,
    waitForResetSeconds: parseDuration(raw.wait_for_reset ?? '0') ?? 0,
    trackChanges: raw.track_changes ?? true,
    onFallback: raw.on_fallback ?? 'keep',
    budget: readBudget(raw.budget),
    reserve: raw.reserve === undefined ? undefined : parsePercent(raw.reserve),
    onFinish: raw.on_finish,
    notify: [...new Set([raw.notify ?? []].flat())],
    sandbox: { mode: raw.sandbox?.mode ?? 'auto', ...readSandboxChanges(raw.sandbox) },
    worktreeDir: raw.worktree_dir ?? '~/.cli-router/worktrees',
    worktreeInclude: raw.worktree_include ?? [],
    autoFallback: raw.auto_fallback ?? true,
    idleTimeoutSeconds: unlessZero(raw.idle_timeout_seconds ?? 1800),
    probe: raw.probe ?? true,
    retryAfterSeconds: unlessZero(parseDuration(raw.retry_after ?? '15s')),
    paidOverage: raw.paid_overage ?? 'avoid',
    readOnlyChanges: raw.read_only_changes ?? 'warn',
    protect: raw.protect ?? [],
    mayChange: raw.may_change ?? [],
    baselineChecks: raw.baseline_checks ?? true,
    stopWhenStuck: raw.stop_when_stuck ?? true,
    briefing: raw.briefing,
    continueConversation: raw.continue_conversation ?? true,
    commitPlan: raw.commit_plan ?? false,
  };
}

export function readBudget(raw: number | string | undefined): number | undefined {
  return typeof raw === 'string' ? parseDollars(raw) : raw;
}

/** A config turns a limit off with 0. */
function unlessZero(seconds: number | undefined): number | undefined {
  return seconds === 0 ? undefined : seconds;
}
