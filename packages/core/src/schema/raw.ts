// The shapes that the schemas guarantee: a file's keys as written, before they are normalised.
import type { SandboxChanges, SandboxSettings } from '../config/sandbox.js';
import type { Access, OperationalKind, ReportedKind } from '../vocabulary.js';

export interface RawRoute {
  cli?: string;
  tool?: string;
  model?: string;
  effort?: string;
}

export type RawFallback =
  string | (RawRoute & { on?: OperationalKind[]; true?: OperationalKind[] });

export interface RawRole extends RawRoute {
  fallback_tools?: RawFallback[];
}

export interface RawWorkflow extends RawRole {
  stages?: RawStage[];
}

export interface RawCheck {
  type:
    | 'test_passes'
    | 'command'
    | 'path_exists'
    | 'glob_exists'
    | 'file_contains'
    | 'verdict'
    | 'changed';
  command?: string;
  run?: string;
  path?: string;
  contains?: string;
  value?: string;
  pass?: string[];
  timeout_seconds?: number;
}

export interface RawStage extends RawRoute {
  id: string;
  description?: string;
  role?: string;
  access?: Access;
  enabled?: boolean;
  in_backlog?: boolean;
  project_checks?: boolean;
  input_template?: string;
  input_file?: string;
  output_file?: string;
  updates_plan?: boolean;
  fallback_tools?: RawFallback[];
  max_fallback_attempts?: number;
  on_fallback?: 'keep' | 'restore';
  depends_on?: string[];
  checks?: (string | RawCheck)[];
  protect?: string[];
  on_reject?: { retry_from?: string; max_rounds?: number; escalate?: RawRoute[] };
  approve?: boolean;
  race?: (string | RawRoute)[];
  pick?: 'first' | 'smallest' | { judge: string | RawRoute };
}

export interface RawTool {
  command?: string | string[];
  acp?: string | string[];
  provider?: string;
  type?: string;
  model?: string;
  effort?: string;
  executable?: string;
  extra_args?: string[];
  cwd?: string;
  stdin?: 'inherit' | 'closed' | 'prompt';
  output?: { format?: 'text' | 'json' | 'provider'; extract?: string };
  timeout_seconds?: number;
  idle_timeout_seconds?: number;
  failover_after_seconds?: number;
  environment_mode?: 'inherit' | 'allowlist';
  environment_allowlist?: string[];
  environment?: Record<string, string>;
  environment_unset?: string[];
  redact_environment_values?: string[];
  sandbox?: Partial<SandboxChanges>;
  failure_patterns?: Partial<Record<ReportedKind, string[]>>;
}

export interface RawDefaults {
  plan_file: string;
  run_dir: string;
  stop_on_failure: boolean;
  tui_verbosity: 'condensed' | 'full';
  log_dir: string;
  log_level: 'DEBUG' | 'INFO' | 'WARNING' | 'WARN' | 'ERROR' | 'CRITICAL';
  log_max_bytes?: number;
  log_backup_count?: number;
  max_parallel?: number;
  worktree_setup?: string;
  setup_timeout_seconds?: number;
  failover_after_seconds?: number;
  remember_limits?: boolean;
  wait_for_reset?: string;
  track_changes?: boolean;
  on_fallback?: 'keep' | 'restore';
  budget?: number | string;
  reserve?: string;
  on_finish?: string;
  sandbox?: Partial<SandboxSettings>;
  worktree_dir?: string;
  worktree_include?: string[];
  fallback_tools?: RawFallback[];
  auto_fallback?: boolean;
  idle_timeout_seconds?: number;
  probe?: boolean;
  retry_after?: string;
  paid_overage?: 'allow' | 'avoid';
  read_only_changes?: 'fail' | 'warn';
  protect?: string[];
  baseline_checks?: boolean;
  stop_when_stuck?: boolean;
  briefing?: boolean;
  continue_conversation?: boolean;
  commit_plan?: boolean;
}

export interface RawRates {
  input: number;
  cache_read?: number;
  cache_write?: number;
  output: number;
}

export interface MergedConfig extends Omit<RawRoute, 'tool'> {
  extends?: string | string[];
  root?: boolean;
  vars?: Record<string, string | null>;
  prices?: Record<string, RawRates>;
  version: number;
  requires_cli_router?: string;
  defaults: RawDefaults;
  tools: Record<string, RawTool>;
  roles?: Record<string, RawRole>;
  stage_library: RawStage[];
  workflows: Record<string, RawWorkflow>;
}

export type RawConfig = Partial<Omit<MergedConfig, 'defaults'>> & {
  defaults?: Partial<RawDefaults>;
};

export interface RawStep extends Partial<RawStage> {
  title?: string;
  goal?: string;
  files?: string[];
  completion_signals?: (string | RawCheck)[];
}

export interface RawPlanStage {
  name: string;
  description?: string;
  depends_on?: string[];
  parallel?: boolean;
  steps: RawStep[];
}

export interface RawPlan extends RawRole {
  name?: string;
  description?: string;
  constraints?: string[];
  context_files?: string[];
  max_agents?: number;
  budget?: number | string;
  stages?: RawPlanStage[];
}
