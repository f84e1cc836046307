import type { RawDefaults } from '../schema/raw.js';

/** What `extends: recommended` sets. Each is an ordinary key, which a config can set back. */
export const RECOMMENDED = {
  auto_fallback: true,
  idle_timeout_seconds: 1800,
  probe: true,
  remember_limits: true,
  retry_after: '15s',
  paid_overage: 'avoid',
  track_changes: true,
  read_only_changes: 'warn',
  baseline_checks: true,
  stop_when_stuck: true,
  briefing: true,
  continue_conversation: true,
  commit_plan: false,
} as const satisfies Partial<RawDefaults>;
