import type { Access, DroppedHint, ProviderName, ReportedError, Usage } from '@cli-router/core';
import type { Dialect } from './output/dialect.js';

export interface InvocationRequest {
  readonly prompt: string;
  readonly access: Access;
  readonly model: string | undefined;
  readonly effort: string | undefined;
  /** The tool's `extra_args`; the provider places them where its CLI accepts flags. */
  readonly extraArgs: readonly string[];
  /** A fallback is waiting, so a CLI that retries silently should give up early. */
  readonly failFast: boolean;
  /** The absolute path of a private file with this name, which lasts as long as the attempt. */
  readonly scratchPath: (name: string) => string;
}

export interface Invocation {
  readonly args: readonly string[];
  /** Variables to set; `undefined` unsets one. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Written to stdin, which is then closed. Without it, stdin is closed from the start. */
  readonly stdin: string | undefined;
  /** Files to write before the start, by the path that `scratchPath` gave. */
  readonly files: Readonly<Record<string, string>>;
  /** A file in which the CLI leaves its token counts; its text goes to `OutputReader.finish`. */
  readonly usageFile: string | undefined;
  readonly dropped: readonly DroppedHint[];
  readonly warnings: readonly string[];
}

/** A provider's own part of an invocation. */
export type Launch = Pick<Invocation, 'args'> &
  Partial<Pick<Invocation, 'env' | 'stdin' | 'files' | 'usageFile'>>;

/** What a running tool's output has just shown. */
export type Signal =
  /** The model produced something, so it is not stuck in retries. */
  | { readonly type: 'activity'; readonly kind: ActivityKind; readonly text: string }
  | { readonly type: 'retrying'; readonly error: ReportedError }
  /** The final result has arrived; the process has nothing left to do but exit. */
  | { readonly type: 'finished' };

export type ActivityKind = 'text' | 'thinking' | 'tool' | 'diff';

export interface Reading {
  /** The answer in the provider's structured output; `undefined` when it printed plain text. */
  readonly answer: string | undefined;
  /** The final error. Set with exit 0 too, when the tool reported a failure or a cancelled turn. */
  readonly error: ReportedError | undefined;
  readonly usage: Usage;
  readonly sessionId: string | undefined;
  /** The tool calls that the CLI refused, one short description each. */
  readonly denied: readonly string[];
}

/** Reads one process's output as it comes, in bounded memory. */
export interface OutputReader {
  push(stream: 'stdout' | 'stderr', chunk: Buffer): readonly Signal[];
  finish(end: { readonly exitCode: number; readonly usageText?: string | undefined }): Reading;
}

export interface ProbeOutput {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** A question that the CLI answers without a billable call. */
export interface Probe<Answer> {
  readonly args: readonly string[];
  readonly read: (output: ProbeOutput) => Answer;
}

export interface Flag {
  /** The first is the one to add. */
  readonly names: readonly [string, ...string[]];
  /** What the flag's value starts with, when the flag sets other things too. */
  readonly prefix?: string;
}

/** How a hand-written command may give the CLI a model and an effort. */
export interface Syntax {
  /** Its flags go after this word. */
  readonly subcommand?: string;
  readonly model: Flag;
  readonly effort?: Flag;
}

export interface Provider {
  readonly name: ProviderName;
  readonly title: string;
  /** The names that its program goes by; the first is the one to run. */
  readonly programs: readonly [string, ...string[]];
  /** How to install it, as one line for the user. */
  readonly install: string;
  readonly supports: { readonly readOnly: boolean; readonly cost: boolean };
  /** Offered when discovery is impossible or fails; aliases where the CLI has them. */
  readonly models: readonly string[];
  /** Empty when the CLI has no effort setting. */
  readonly efforts: readonly string[];
  readonly syntax: Syntax;
  /** Variables that hold an API key, which the CLI would bill in place of a subscription. */
  readonly apiKeyVariables: readonly string[];
  readonly listModels?: Probe<string[]>;
  /** `undefined` when the output does not tell. */
  readonly checkLogin?: Probe<boolean | undefined>;
  /** @internal Called by `buildInvocation`, with only the hints that this CLI can honour. */
  readonly launch: (request: InvocationRequest) => Launch;
  /** @internal */
  readonly dialect: Dialect;
}
