import type {
  Access,
  DroppedHint,
  Environment,
  ProviderName,
  QuotaUse,
  ReportedError,
  Usage,
} from '@cli-router/core/internal';
import type { AcpHabits, AcpTurn } from './acp/turn.js';
import type { Dialect } from './output/dialect.js';
import type { Signal } from './output/facts.js';
import type { Figure } from './output/usage.js';
import type { SessionLog } from './session-log.js';

export interface InvocationRequest {
  readonly prompt: string;
  readonly access: Access;
  readonly model: string | undefined;
  readonly effort: string | undefined;
  /** The tool's `extra_args`; the provider places them where its CLI accepts flags. */
  readonly extraArgs: readonly string[];
  /** A fallback is waiting, so a CLI that retries silently should give up early. */
  readonly failFast: boolean;
  /** A budget is watching, so a CLI that can tell its tokens as it goes should do so. */
  readonly hasBudget?: boolean | undefined;
  /** The US dollars that it may spend, for a CLI that has a cap of its own. */
  readonly maxCost?: number | undefined;
  /** The CLI runs in a sandbox in which it cannot set up one of its own. */
  readonly cannotNest?: boolean | undefined;
  /** The absolute path of a private file with this name, which lasts as long as the attempt. */
  readonly scratchPath: (name: string) => string;
  /** The CLI's environment, so that what the invocation sets adds to the user's own settings. */
  readonly env?: Environment | undefined;
  /** A conversation that `canContinue` allows, and the folder in which it is to go on. */
  readonly continues?: { readonly id: string; readonly cwd: string } | undefined;
}

/** The route whose provider is to be probed. */
export type ProbeRequest = Pick<InvocationRequest, 'model' | 'extraArgs' | 'scratchPath' | 'env'>;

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
  /** The conversation that the arguments name, for a CLI that does not say so until it ends. */
  readonly sessionId?: string | undefined;
  /** What to say over the Agent Client Protocol, for which stdin stays open. */
  readonly acp?: AcpTurn | undefined;
  readonly dropped: readonly DroppedHint[];
  readonly warnings: readonly string[];
}

/** A provider's own part of an invocation. */
export type InvocationParts = Pick<Invocation, 'args'> &
  Partial<
    Pick<Invocation, 'env' | 'stdin' | 'files' | 'usageFile' | 'sessionId' | 'acp' | 'warnings'>
  >;

export interface Reading {
  /** The answer in the provider's structured output; `undefined` when it printed plain text. */
  readonly answer: string | undefined;
  /** The final error. Set with exit 0 too, when the tool reported a failure or a cancelled turn. */
  readonly error: ReportedError | undefined;
  /** This process's own, in a continued conversation too. If it was killed, what it had streamed. */
  readonly usage: Usage;
  readonly sessionId: string | undefined;
  /** The tool calls that the CLI refused, one short description each. */
  readonly denied: readonly string[];
  /** What an ACP agent turned out not to honour. */
  readonly dropped?: readonly DroppedHint[];
  /** The model produced something, which shows that the prompt reached it. */
  readonly hasWorked?: boolean;
  /** The background tasks that were ended before they had finished. */
  readonly unfinished?: readonly string[];
  /** The subscription is spent, and the work was billed. `resetsAt` is in epoch milliseconds. */
  readonly paidOverage?: { readonly resetsAt: number | undefined } | undefined;
  /** The CLI stopped at the `maxCost` of its invocation, or at a cap in its extra arguments. */
  readonly reachedCap?: boolean;
  /** The CLI refused its command line, and so asked the model nothing. */
  readonly flagsRefused?: boolean;
  /** The CLI does not have the conversation that it was to continue. `error` is set too. */
  readonly conversationLost?: boolean;
}

/** What a process has used so far. */
export interface Tally {
  /** By the CLI's own totals. A `cost_source` of `estimated` means that it calls its cost a guess. */
  readonly counted: Usage;
  /** The messages that those totals do not cover yet. */
  readonly streamed: Usage;
  /** How many model calls it has shown. */
  readonly calls: number;
  /** The model that the CLI says it runs on. */
  readonly model: string | undefined;
  /** The latest word on its subscription; empty with an API key. */
  readonly quota: readonly QuotaUse[];
  readonly sessionId: string | undefined;
}

export interface ReaderOptions {
  readonly prompt: string;
  readonly access?: Access | undefined;
  /** The conversation that the process continues, and the sum of its earlier attempts' usage. */
  readonly continues?: { readonly id: string; readonly usage: Usage } | undefined;
}

/** Reads one process's output as it comes, in bounded memory. */
export interface OutputReader {
  /** The CLI began a new conversation in place of the one to continue, and should be stopped. */
  readonly startedAfresh?: boolean;
  readonly tally: Tally;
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

/** How a CLI continues a conversation. */
export interface Conversations {
  /** The form of its ids. Other text might be taken for a flag, a name or a place in a list. */
  readonly id: RegExp;
  /** Besides its API keys, the variables that choose the account, or the API that is asked. */
  readonly accountVariables?: readonly string[];
  /** If not, it would find nothing there, or go on editing the first folder. */
  readonly inAnotherFolder: boolean;
  readonly withAnotherModel: boolean;
  /** The figures that it reports for the whole conversation, rather than for one process. */
  readonly cumulative: readonly Figure[];
  /** What it says when it does not have the conversation. */
  readonly notFound: RegExp;
  /** The CLI may say nothing, and begin a conversation with another id. */
  readonly mayStartAfresh?: boolean;
}

export interface Provider {
  readonly name: ProviderName;
  readonly title: string;
  /** The names that its program goes by; the first is the one to run. */
  readonly programs: readonly [string, ...string[]];
  /** How to install it, as one line for the user. */
  readonly install: string;
  /** The live tests do not run it: what the router knows of it comes from its documentation. */
  readonly untested?: boolean;
  /** Present if it speaks the Agent Client Protocol. */
  readonly acp?: AcpHabits;
  /** The CLI is asked to stay read-only, but nobody has measured whether it does. */
  readonly readOnlyUnmeasured?: boolean;
  readonly supports: { readonly readOnly: boolean; readonly cost: boolean };
  /** The CLI tells the tokens that it uses, which can be priced. */
  readonly countsTokens?: boolean;
  /** On a subscription, it tells how much of that is used. */
  readonly tellsQuota?: boolean;
  /** The CLI takes `maxCost`, as this flag. */
  readonly costFlag?: string;
  /** Whose models it runs, unless one's name says otherwise. */
  readonly maker?: 'anthropic' | 'openai' | 'google' | 'x-ai';
  readonly sessionLog?: SessionLog;
  /** Offered when discovery is impossible or fails; aliases where the CLI has them. */
  readonly models: readonly string[];
  /** Why it cannot be given a model, if it cannot. */
  readonly fixedModel?: string;
  /** Empty when the CLI has no effort setting. An ACP agent has the last word when it runs. */
  readonly efforts: readonly string[];
  readonly syntax: Syntax;
  /** Variables that hold an API key, which the CLI would bill in place of a subscription. */
  readonly apiKeyVariables: readonly string[];
  /** For a CLI that takes seconds to print its version: the package whose version that is. */
  readonly npmPackage?: string;
  readonly listModels?: Probe<string[]> & { readonly isSlow?: boolean };
  /** `undefined` when the output does not tell. */
  readonly checkLogin?: Probe<boolean | undefined> & {
    /** The CLI says "not logged in" even though one of `apiKeyVariables` is set, and would be used. */
    readonly missesApiKeys?: boolean;
  };
  /** Absent if the router cannot continue this CLI's conversations. */
  readonly conversations?: Conversations;
  /** @internal Called by `buildInvocation`, with only the hints that this CLI can honour. */
  readonly launch: (request: InvocationRequest) => InvocationParts;
  /** @internal The cheapest way to send `prompt`. Without it, a read-only launch serves. */
  readonly launchProbe?: (request: InvocationRequest) => InvocationParts;
  /** @internal */
  readonly dialect: Dialect;
}
