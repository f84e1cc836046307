import type {
  Access,
  FailurePatterns,
  OperationalKind,
  ProviderName,
  Rates,
} from '../vocabulary.js';
import type { SandboxChanges, SandboxSettings } from './sandbox.js';

/** What one level (a stage, a flag, a workflow, a role) asks for. `auto` is already unset. */
export interface RouteHints {
  readonly cli?: string | undefined;
  readonly model?: string | undefined;
  readonly effort?: string | undefined;
}

interface ToolSettings {
  readonly name: string;
  readonly model: string | undefined;
  readonly effort: string | undefined;
  readonly cwd: string | undefined;
  readonly timeoutSeconds: number | undefined;
  readonly idleTimeoutSeconds: number | undefined;
  readonly environment: {
    readonly mode: 'inherit' | 'allowlist';
    readonly allowlist: readonly string[];
    readonly set: Readonly<Record<string, string>>;
    readonly unset: readonly string[];
  };
  /** The names of the variables whose values are never recorded. */
  readonly redact: readonly string[];
  /** These changes add to those in `Defaults.sandbox`. */
  readonly sandbox: SandboxChanges;
  readonly failurePatterns: FailurePatterns;
}

export interface CommandTool extends ToolSettings {
  readonly kind: 'command';
  readonly command: readonly string[];
  readonly provider: string | undefined;
  readonly type: string | undefined;
  readonly stdin: 'inherit' | 'closed' | 'prompt';
  readonly output: {
    readonly format: 'text' | 'json' | 'provider';
    readonly extract: string | undefined;
  };
}

export interface ProviderTool extends ToolSettings {
  readonly kind: 'provider';
  readonly provider: ProviderName;
  readonly executable: string | undefined;
  readonly extraArgs: readonly string[];
  readonly failoverAfterSeconds: number | undefined;
}

export type Tool = CommandTool | ProviderTool;

export interface Fallback extends RouteHints {
  /** `auto` stands for every other installed provider, unless a tool has that name. */
  readonly cli: string;
  readonly on: readonly OperationalKind[];
}

export interface Role extends RouteHints {
  readonly fallbacks?: readonly Fallback[] | undefined;
}

export type Check =
  | {
      readonly type: 'command';
      readonly command: string;
      readonly timeoutSeconds: number;
      /** The check is left out if it fails before any edit. */
      readonly isOptional?: boolean | undefined;
    }
  | { readonly type: 'path_exists'; readonly path: string }
  | { readonly type: 'glob_exists'; readonly pattern: string }
  | { readonly type: 'file_contains'; readonly path: string; readonly text: string }
  | { readonly type: 'verdict'; readonly pass: readonly string[] }
  | { readonly type: 'changed' };

export interface FixLoop {
  readonly retryFrom: string;
  readonly maxRounds: number;
  readonly escalate: readonly RouteHints[];
}

/** A workflow's stage or a plan's step. */
export interface Stage {
  readonly id: string;
  /** The name of the plan stage that a step belongs to. */
  readonly group: string | undefined;
  /** A plan step's title. */
  readonly title: string | undefined;
  readonly enabled: boolean;
  /** Takes the place of `enabled` in a backlog. */
  readonly inBacklog?: boolean | undefined;
  readonly pin: RouteHints;
  readonly role: string | undefined;
  readonly access: Access;
  /** What a plan says to a step. It goes before the template, and only variables are filled in it. */
  readonly briefing: string;
  readonly template: string;
  readonly outputFile: string | undefined;
  readonly updatesPlan: boolean;
  /** The stage's own fallbacks; `resolveFallbacks` gives those that apply. */
  readonly fallbacks: readonly Fallback[];
  /** The stage says `fallback_tools: []`, rather than leave them to another level. */
  readonly neverFallsBack?: boolean | undefined;
  readonly maxFallbackAttempts: number | undefined;
  readonly onFallback: 'keep' | 'restore' | undefined;
  /** The stages that it starts after; `undefined` for the one before it. */
  readonly after: readonly string[] | undefined;
  /** The stages without whose success it is skipped. */
  readonly needs: readonly string[];
  readonly checks: readonly Check[];
  /** Whether the work must pass the project's own checks; `undefined` if the stage does not say. */
  readonly projectChecks?: boolean | undefined;
  /** Globs; `undefined` leaves them to `Defaults.protect`. */
  readonly protect?: readonly string[] | undefined;
  readonly mayChange?: readonly string[] | undefined;
  readonly onReject: FixLoop | undefined;
  readonly approve: boolean;
  readonly race?: Race | undefined;
}

/** The same work for several routes, of which one's change is merged. */
export interface Race {
  readonly entries: readonly RouteHints[];
  readonly pick: 'first' | 'smallest' | { readonly judge: RouteHints };
}

export interface Workflow {
  readonly name: string;
  readonly route: RouteHints;
  readonly fallbacks?: readonly Fallback[] | undefined;
  readonly stages: readonly Stage[];
}

export interface Defaults {
  readonly planFile: string;
  readonly runDir: string;
  readonly stopOnFailure: boolean;
  readonly tuiVerbosity: 'condensed' | 'full';
  readonly log: {
    readonly dir: string;
    readonly level: 'DEBUG' | 'INFO' | 'WARNING' | 'ERROR' | 'CRITICAL';
    readonly maxBytes: number;
    readonly backupCount: number;
  };
  readonly maxParallel: number;
  readonly worktreeSetup: string | undefined;
  readonly setupTimeoutSeconds: number;
  readonly failoverAfterSeconds: number;
  readonly rememberLimits: boolean;
  readonly waitForResetSeconds: number;
  readonly trackChanges: boolean;
  readonly onFallback: 'keep' | 'restore';
  readonly budget: number | undefined;
  /** A fraction; `undefined` for the default, which depends on a window's length. */
  readonly reserve: number | undefined;
  readonly onFinish: string | undefined;
  /** Each is `desktop`, a URL, or `$NAME` for a variable that holds one. */
  readonly notify: readonly string[];
  readonly sandbox: SandboxSettings;
  /** As written: it may start with `~`, or be relative. */
  readonly worktreeDir: string;
  readonly worktreeInclude: readonly string[];
  readonly fallbacks: readonly Fallback[] | undefined;
  readonly autoFallback: boolean;
  /** Every `Route`'s tool already has it, unless it sets its own. */
  readonly idleTimeoutSeconds: number | undefined;
  readonly probe: boolean;
  /** `undefined` if an outage is not waited out. */
  readonly retryAfterSeconds: number | undefined;
  readonly paidOverage: 'allow' | 'avoid';
  /** For changes to the user's checkout during a stage whose CLI enforces read-only. */
  readonly readOnlyChanges: 'fail' | 'warn';
  readonly protect: readonly string[];
  readonly mayChange: readonly string[];
  readonly baselineChecks: boolean;
  readonly stopWhenStuck: boolean;
  /** `undefined` briefs every tool but a hand-written command; see `isBriefed`. */
  readonly briefing: boolean | undefined;
  readonly continueConversation: boolean;
  readonly commitPlan: boolean;
}

/** One of the sources that are merged into a config. */
export interface ConfigLayer {
  /** A file, `recommended` or `built-in`. */
  readonly source: string;
  /** A file's text. */
  readonly text: string | undefined;
  /** What it sets, with its keys as written. */
  readonly values: Readonly<Record<string, unknown>>;
}

export interface Config {
  /** The file's absolute path, or `built-in`. */
  readonly source: string;
  /** Whether it came from the usual search, rather than from a path or text that the caller gave. */
  readonly discovered: boolean;
  /** SHA-256 of the source bytes. */
  readonly checksum: string;
  /** SHA-256 of `effective` as JSON with sorted keys, and of any `input_file`. */
  readonly effectiveChecksum: string;
  /** The layers merged, with their keys as written. */
  readonly effective: Readonly<Record<string, unknown>>;
  /** The weakest first: the built-in config, what the file extends, and the file. */
  readonly layers: readonly ConfigLayer[];
  readonly warnings: readonly string[];
  readonly defaults: Defaults;
  /** The top-level `cli`, `model` and `effort`. */
  readonly route: RouteHints;
  readonly vars: ReadonlyMap<string, string>;
  readonly prices: ReadonlyMap<string, Rates>;
  readonly tools: ReadonlyMap<string, Tool>;
  readonly roles: ReadonlyMap<string, Role>;
  readonly stageLibrary: readonly Stage[];
  readonly workflows: ReadonlyMap<string, Workflow>;
}
