/** The built-in providers that are found on PATH, in auto-detection order. */
export const PROVIDER_NAMES = [
  'claude',
  'codex',
  'gemini',
  'grok',
  'opencode',
  'copilot',
  'qwen',
  'cursor',
  'hermes',
] as const;

/** The rest are used only when named: `goose` and `pi` are also the names of unrelated programs. */
export const ALL_PROVIDER_NAMES = [
  ...PROVIDER_NAMES,
  ...(['pi', 'continue', 'aider', 'cline', 'droid', 'kilo', 'auggie', 'goose', 'kimi'] as const),
  ...(['kiro', 'mistral', 'openhands', 'autohand', 'letta_code', 'gptme', 'junie'] as const),
] as const;

/** `acp` cannot be named. It is the provider of a tool that has an `acp` key. */
export type ProviderName = (typeof ALL_PROVIDER_NAMES)[number] | 'acp';

export function isProviderName(name: string): name is ProviderName {
  return (ALL_PROVIDER_NAMES as readonly string[]).includes(name);
}

/** Failures of the provider rather than of the work: the only kinds that may cause a fallback. */
export const OPERATIONAL_KINDS = [
  'auth_required',
  'usage_limit',
  'timeout',
  'transport_failure',
] as const;
export type OperationalKind = (typeof OPERATIONAL_KINDS)[number];

/** The kinds that can be told from what a tool printed. */
export const REPORTED_KINDS = [
  ...OPERATIONAL_KINDS,
  'unsupported_model',
  'command_failed',
] as const;
export type ReportedKind = (typeof REPORTED_KINDS)[number];

export type FailureKind =
  | ReportedKind
  | 'command_not_found'
  | 'configuration_error'
  | 'extraction_failed'
  | 'check_failed'
  | 'merge_conflict'
  | 'budget_exceeded'
  | 'interrupted';

/** The error with which a tool ended, or that it is retrying. */
export interface ReportedError {
  /** The error's own words, without the transcript or the echoed prompt around them. */
  readonly message: string;
  /** The HTTP status, when the tool gave it as a field. */
  readonly status?: number | undefined;
  /** Set when the tool's structured output, or wording that only it uses, settles the kind. */
  readonly kind?: ReportedKind | undefined;
  /** When the limit ends, in epoch milliseconds, when the tool gave it as a field. */
  readonly resetsAt?: number | undefined;
  /** The last few lines of plain output, for the user's own patterns; built-in rules ignore them. */
  readonly context?: string | undefined;
}

/** A tool's own `failure_patterns`, compiled. */
export type FailurePatterns = readonly { readonly kind: ReportedKind; readonly pattern: RegExp }[];

export type Access = 'read-only' | 'edit';

/** Tokens by how they are billed. No kind includes another. */
export interface Tokens {
  readonly input: number;
  readonly cache_read: number;
  readonly cache_write: number;
  readonly output: number;
}

/** US dollars for a million tokens of each kind. */
export type Rates = Tokens;

export interface ModelUsage extends Tokens {
  readonly cost_usd: number | null;
}

/** A cost is `reported` by the CLI, `priced` at the model's own rates, or else `estimated`. */
export type CostSource = 'reported' | 'priced' | 'estimated';

/** Tokens and cost. Unknown is `null`, never 0. `input_tokens` includes both kinds of cache. */
export interface Usage {
  readonly input_tokens: number | null;
  readonly output_tokens: number | null;
  /** The input tokens that were read from the cache. */
  readonly cached_tokens: number | null;
  readonly cache_write_tokens?: number | undefined;
  readonly cost_usd: number | null;
  /** The source of the cost's weakest part. A cost that an earlier release stored has none, and was reported. */
  readonly cost_source?: CostSource | undefined;
  /** Some of it ran on a subscription, so the cost is what the API would have charged. */
  readonly on_subscription?: true | undefined;
  readonly by_model?: Readonly<Record<string, ModelUsage>> | undefined;
}

/** How much of a subscription's allowance for some span of time is gone. */
export interface QuotaWindow {
  /** The window's length. */
  readonly minutes: number;
  /** A fraction, which can pass 1. */
  readonly used: number;
  readonly resets_at: string;
}

/** A window as some work left it. */
export interface QuotaUse extends QuotaWindow {
  /** What was `used` when the work first heard of it. */
  readonly from: number;
}

/** A `model` or `effort` that was asked for and cannot be honoured. */
export interface DroppedHint {
  readonly field: 'model' | 'effort';
  readonly value: string;
  readonly reason: string;
}

export type Environment = Readonly<Record<string, string | undefined>>;
