import { DURATION_PATTERN } from '../text/quantities.js';
import { choice, count, flag, name, record, texts, type Schema } from './builders.js';
import { budget, fallbacks, onFallback, protect } from './stage-schema.js';

export const failover: Schema = {
  type: 'number',
  minimum: 0,
  description: 'How long a built-in provider may only retry while a fallback waits; 20 by default.',
};

function duration(description: string): Schema {
  return { type: 'string', pattern: DURATION_PATTERN, examples: ['90s', '30m', '6h'], description };
}

export const defaults = record({
  plan_file: name('What {plan_path} starts as.'),
  run_dir: name('Where run folders go.'),
  stop_on_failure: flag('Start nothing new after a stage fails.'),
  tui_verbosity: choice(['condensed', 'full'], 'How much agent output the TUI shows.'),
  log_dir: name('Where cli-router.log and metrics.jsonl go.'),
  log_level: choice(
    ['DEBUG', 'INFO', 'WARNING', 'WARN', 'ERROR', 'CRITICAL'],
    'The least severe lines to log.',
  ),
  log_max_bytes: count(0, 'Rotate the log at this size; 0 never rotates.'),
  log_backup_count: count(0, 'How many rotated logs to keep; 0 never rotates.'),
  max_parallel: count(1, 'How many stages may run at once; 4 by default.'),
  worktree_dir: name('Where git worktrees go.'),
  worktree_setup: name('A shell command to run in each new git worktree.'),
  worktree_include: texts('Ignored files to copy into each worktree; they are never committed.'),
  fallback_tools: fallbacks,
  auto_fallback: flag('A stage whose CLI was detected, not named, falls back to `[auto]`.'),
  failover_after_seconds: failover,
  idle_timeout_seconds: {
    type: 'number',
    minimum: 0,
    description:
      'End an attempt that is silent for this long, if its tool sets none; 0 never does.',
  },
  probe: flag('After an error that no rule knows, ask the provider whether it works.'),
  remember_limits: flag('Skip a limited tool until its stated reset.'),
  wait_for_reset: duration('How long a run may wait, in all, for usage limits to end.'),
  retry_after: duration('The first wait when every route is down; it doubles. 0 never retries.'),
  paid_overage: choice(
    ['allow', 'avoid'],
    'Whether to keep using a spent subscription, for money.',
  ),
  track_changes: flag("Save each attempt's diff, and verify read-only stages."),
  read_only_changes: choice(
    ['fail', 'warn'],
    'What a change to your checkout means during a stage whose CLI enforces read-only.',
  ),
  on_fallback: onFallback,
  protect,
  baseline_checks: flag('Run each command check once before the first edit stage.'),
  stop_when_stuck: flag('Do not repeat a round that changed nothing and failed the same way.'),
  briefing: flag('Tell each agent its checks, and each reviewer the change.'),
  continue_conversation: flag("A stage that runs again continues its agent's conversation."),
  commit_plan: flag("Commit the plan file to a run's branch."),
  budget,
  on_finish: name('A shell command that gets the receipt on stdin.'),
});
