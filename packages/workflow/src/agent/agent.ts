import type { Access, FailureKind, Usage } from '@cli-router/core/internal';
import type { ReaderOptions, Reading } from '@cli-router/providers/internal';
import type { Uses } from '../context/context.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Workspace } from '../workspace/workspace.js';
import type { JudgedFailure } from './judge.js';

export type AgentContext = Uses<'host' | 'folder' | 'scratch' | 'secrets'>;

/** The artifacts that get what an agent prints. */
export interface OutputFiles {
  readonly stdout: string;
  readonly stderr: string;
}

/** A conversation's id, and the sum of what its earlier attempts used. */
export type Continued = NonNullable<ReaderOptions['continues']>;

export interface AgentRequest {
  /** Names the stage in activity and output. */
  readonly key: string;
  readonly prepared: PreparedRoute;
  readonly prompt: string;
  /** The stage's placeholders, which a tool's command may use too. */
  readonly lookup: (name: string) => string | undefined;
  readonly workspace: Workspace;
  readonly access: Access;
  readonly output: OutputFiles;
  /** The conversation in which `prompt` is the next message. */
  readonly continues?: Continued | undefined;
  /** `prompt` only asks whether the provider works, and is to cost as little as can be. */
  readonly isProbe?: boolean;
  /** Whether a fallback would take over after a failure of this kind. */
  readonly rescues: (kind: FailureKind) => boolean;
  /** Stops the agent, and everything that it started. */
  readonly signal: AbortSignal;
}

/** What an agent said, however it ended. */
export interface AgentReport extends Pick<Reading, 'hasWorked'> {
  /** `undefined` if it only printed plain text. */
  readonly answer: string | undefined;
  readonly usage: Usage;
  readonly sessionId: string | undefined;
}

export interface AgentResult
  extends
    AgentReport,
    Pick<Reading, 'dropped' | 'unfinished' | 'flagsRefused' | 'conversationLost' | 'paidOverage'> {
  readonly command: readonly string[];
  readonly seconds: number;
  readonly stdoutBytes: number;
  readonly stderrBytes: number;
  /** The tool calls that were refused, one short description each. */
  readonly denied: readonly string[];
  readonly failure: JudgedFailure | undefined;
}

/** One way to drive an agent. */
export interface Agent {
  /** Gives the host its activity as it comes, and resolves once it is gone. A failure is a result. */
  readonly run: (context: AgentContext, request: AgentRequest) => Promise<AgentResult>;
  /** Reads the saved `stdout` of an earlier run of it. `finished` means that it gave a final answer. */
  readonly reread: (
    prepared: PreparedRoute,
    stdoutFile: string,
    continued?: Continued,
  ) => Promise<AgentReport & { readonly finished: boolean }>;
}
