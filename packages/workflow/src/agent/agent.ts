import type { Access, FailureKind, Usage } from '@cli-router/core/internal';
import type { ReaderOptions, Reading } from '@cli-router/providers/internal';
import type { Uses } from '../context/context.js';
import type { BudgetShare } from '../context/spending.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Workspace } from '../workspace/workspace.js';
import type { JudgedFailure } from './judge.js';
import type { Measurement } from './meter.js';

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
  readonly budget?: BudgetShare | undefined;
  /** Whether a fallback would take over after a failure of this kind. */
  readonly wouldFallBack: (kind: FailureKind) => boolean;
  /** Stops the agent, and everything that it started. */
  readonly signal: AbortSignal;
}

/** What an agent said, however it ended. */
export interface AgentReport extends Measurement, Pick<Reading, 'hasWorked'> {
  /** `undefined` if it only printed plain text. */
  readonly answer: string | undefined;
  /** `usage` as the CLI itself gave it, from which its totals for a conversation go on. */
  readonly reportedUsage: Usage;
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
  /** What the sandbox kept from it, and which key allows that. */
  readonly denial?: string | undefined;
  readonly failure: JudgedFailure | undefined;
}
