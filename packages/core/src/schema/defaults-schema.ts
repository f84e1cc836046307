import { SANDBOX_MODES } from '../config/sandbox.js';
import { DURATION_PATTERN, PERCENT_PATTERN } from '../text/quantities.js';
import {
  amount,
  byDefault,
  choice,
  count,
  flag,
  name,
  patterned,
  record,
  seconds,
  texts,
  type Schema,
} from './builders.js';
import { budget, fallbacks, mayChange, onFallback, protect } from './stage-schema.js';

export const failover = amount(
  'How long a built-in provider may only retry while a fallback waits.',
);

export const sandboxChanges = {
  write: texts('More paths that a confined process may write.'),
  read: texts('Hidden paths that it may read, or writable ones that it may only read.'),
  hide: texts('More paths to hide from it.'),
  environment: texts('Variables that it gets as they are; `*` stands for any text.'),
};

function duration(description: string): Schema<string> {
  return patterned(DURATION_PATTERN, ['90s', '30m', '6h'], description);
}

function onByDefault(description: string): Schema<boolean> {
  return byDefault(true, flag(description));
}

const TARGET = patterned(
  String.raw`^(desktop|https?://\S+|\$\w+)$`,
  ['desktop', 'https://ntfy.sh/TOPIC', '$SLACK_WEBHOOK'],
  'Where to send notices: `desktop`, a URL, or `$NAME` for a variable that holds one.',
);

const notify: Schema<string | string[]> = { ...TARGET, type: ['array', 'string'], items: TARGET };

export const defaults = record({
  plan_file: byDefault(
    'PLAN.md',
    name('What `{plan_path}` starts as, and where the built-in planner writes.'),
  ),
  run_dir: byDefault('.cli-router/runs', name('Where runs are saved.')),
  stop_on_failure: onByDefault('Start nothing new after a stage fails.'),
  max_parallel: byDefault(4, count(1, 'How many stages may run at once.')),

  fallback_tools: fallbacks,
  auto_fallback: onByDefault('A stage whose CLI was detected, not named, falls back to `[auto]`.'),
  failover_after_seconds: byDefault(20, failover),
  idle_timeout_seconds: byDefault(
    1800,
    amount('End an attempt that is silent for this long, if its tool sets none; 0 never does.'),
  ),
  probe: onByDefault('After an error that no rule knows, ask the provider whether it works.'),
  remember_limits: onByDefault('Skip a limited tool until its stated reset.'),
  wait_for_reset: duration('How long a run may wait, in all, for limits and outages to end.'),
  retry_after: byDefault(
    '15s',
    duration('The first wait when every route is down; it doubles. 0 never retries.'),
  ),
  paid_overage: choice(
    ['allow', 'avoid'],
    '`allow` or `avoid` paying for extra use once a subscription is spent.',
    'avoid',
  ),
  budget,
  reserve: patterned(
    PERCENT_PATTERN,
    ['30%', '0'],
    'The part of each quota window that unattended work leaves alone. If unset, 10% of those longer than a day.',
  ),

  track_changes: onByDefault("Save each attempt's diff, and verify read-only stages."),
  read_only_changes: choice(
    ['fail', 'warn'],
    '`fail` or `warn` if your checkout changes during a stage whose CLI enforces read-only.',
    'warn',
  ),
  on_fallback: byDefault('keep', onFallback),
  protect,
  may_change: mayChange,
  baseline_checks: onByDefault('Run each command check once before the first edit stage.'),
  stop_when_stuck: onByDefault(
    'Do not repeat a round that changed nothing and failed the same way.',
  ),
  briefing: flag(
    'Tell each agent its checks, and each reviewer the change. On by default, but for a hand-written `command` outside a backlog.',
  ),
  continue_conversation: onByDefault("A stage that runs again continues its agent's conversation."),

  worktree_dir: byDefault('~/.cli-router/worktrees', name('Where git worktrees go.')),
  worktree_setup: name(
    "A shell command to run in each new git worktree. The project's own is detected.",
  ),
  setup_timeout_seconds: byDefault(1800, seconds('End a setup that takes longer.')),
  worktree_include: texts('Ignored files to copy into each worktree; they are never committed.'),
  commit_plan: byDefault(false, flag("Commit the plan file to a run's branch.")),

  sandbox: record({
    mode: choice(
      SANDBOX_MODES,
      '`auto` confines unattended work and built-in providers, `required` everything, and `off` nothing.',
      'auto',
    ),
    ...sandboxChanges,
  }),

  on_finish: name('A shell command that gets the receipt on stdin.'),
  notify,
  tui_verbosity: choice(
    ['condensed', 'full'],
    'The TUI shows agent output `condensed` or `full`.',
    'condensed',
  ),
  log_dir: byDefault('~/.cli-router/logs', name('Where `cli-router.log` and `metrics.jsonl` go.')),
  log_level: choice(
    ['DEBUG', 'INFO', 'WARNING', 'WARN', 'ERROR', 'CRITICAL'],
    'The least severe lines to log.',
    'INFO',
  ),
  log_max_bytes: byDefault(1_000_000, count(0, 'Rotate the log at this size; 0 never rotates.')),
  log_backup_count: byDefault(5, count(0, 'How many rotated logs to keep; 0 never rotates.')),
});
