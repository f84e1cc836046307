import type { RawDefaults } from '../schema/raw.js';
import { parseDollars, parseDuration } from '../text/quantities.js';
import type { Defaults } from './types.js';

export function readDefaults(raw: RawDefaults): Defaults {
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
    failoverAfterSeconds: raw.failover_after_seconds ?? 20,
    rememberLimits: raw.remember_limits ?? false,
    waitForResetSeconds: parseDuration(raw.wait_for_reset ?? '0') ?? 0,
    trackChanges: raw.track_changes ?? false,
    onFallback: raw.on_fallback ?? 'keep',
    budget: readBudget(raw.budget),
    onFinish: raw.on_finish,
  };
}

export function readBudget(raw: number | string | undefined): number | undefined {
  return typeof raw === 'string' ? parseDollars(raw) : raw;
}
