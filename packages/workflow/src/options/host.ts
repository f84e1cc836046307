import type {
  Config,
  Place,
  Plan,
  RESUME_OPTIONS,
  RouteHints,
  Settings,
  START_OPTIONS,
  ValuesOf,
} from '@cli-router/core/internal';
import type { ProjectCheck } from '@cli-router/store/internal';
import type { Activity, RunEvent } from '../state/events.js';
import type { WaitBudget } from './wait-budget.js';

export interface TerminalStreams {
  readonly input: NodeJS.ReadStream;
  readonly output: NodeJS.WriteStream;
}

export interface ApprovalRequest {
  readonly stageId: string;
  /** The plan file's absolute path. It may not exist, and may be edited before the answer. */
  readonly planFile: string;
  /** The plan's text, redacted; `undefined` if this run has none. */
  readonly readPlan: () => string | undefined;
  /** Opens the plan file in `$VISUAL` or `$EDITOR`, and rejects if that fails. */
  readonly editPlan: (terminal: TerminalStreams) => Promise<void>;
  /** Aborts when the run is cancelled and the answer is no longer wanted. */
  readonly signal: AbortSignal;
}

export interface QuestionRequest {
  readonly stageId: string;
  /** Redacted, but possibly of many lines and with control characters. */
  readonly question: string;
  /** Aborts when the run is cancelled and the answer is no longer wanted. */
  readonly signal: AbortSignal;
}

/** The caller's side of a run. */
export interface Host extends Place {
  readonly config: Config;
  /** Cancels the run. A reason that names a signal, such as `'SIGTERM'`, sets the exit code. */
  readonly signal?: AbortSignal | undefined;
  /** Ends what still runs after `signal` has aborted: `on_finish`. */
  readonly secondSignal?: AbortSignal | undefined;
  readonly onEvent?: ((event: RunEvent) => void) | undefined;
  readonly onActivity?: ((activity: Activity) => void) | undefined;
  /** Gets every chunk that an agent prints, redacted. */
  readonly onOutput?:
    ((key: string, stream: 'stdout' | 'stderr', chunk: Buffer) => void) | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
  /** Asked, one at a time, before each `approve: true` stage. Without it, or on `false`, the run pauses. */
  readonly onApproval?: ((request: ApprovalRequest) => Promise<boolean>) | undefined;
  /** Asked when an agent ends on a question. Without it, or without an answer, the run pauses. */
  readonly onQuestion?: ((request: QuestionRequest) => Promise<string | undefined>) | undefined;
  /** The dollars that other runs have spent of the same `budget`. */
  readonly spentElsewhere?: (() => number) | undefined;
  /** Gets what this run has cost so far in dollars, running agents included if it has a budget. */
  readonly onSpending?: ((dollars: number) => void) | undefined;
  /** Lets tools with `stdin: inherit` read this process's stdin. By default theirs is closed. */
  readonly inheritStdin?: boolean | undefined;
  /** An allowance that this run shares with others, in place of `waitForResetSeconds`. */
  readonly waitBudget?: WaitBudget | undefined;
  /** Nobody is there to watch it, so all of it is confined. It keeps the reserve, and by default waits up to 12 hours for providers. */
  readonly unattended?: boolean | undefined;
  /** Files that the caller writes during the run, which must not be taken for an agent's edits. */
  readonly ownFiles?: readonly string[] | undefined;
  /** For sibling packages. The run makes no branch or commit there, and leaves the files as they stand. */
  readonly workspace?: LentWorktree | undefined;
}

/** An open worktree of the caller's, in which a run works in place of the checkout. */
export interface LentWorktree {
  readonly dir: string;
  /** The `WorktreePool` that has it, which also gives the run its clean worktrees. */
  readonly pool: object;
  readonly owner?: WorkOwner;
  /** The snapshot from which the run's change counts, if the files have earlier work on top of that. */
  readonly base?: string | undefined;
}

/** A caller that commits the run's work. The run verifies that work as it will be committed. */
export interface WorkOwner {
  /** The `Checker` that has the owner's verdicts. */
  readonly checker: object;
  /** The commit's parent. */
  readonly base: string;
  /** A snapshot, less all that would be left out of the commit. */
  readonly trim: (snapshot: string) => Promise<string>;
  /** The whole message, from the one that the agent gave, if it gave one. */
  readonly commitMessage: (given: string | undefined) => Promise<string>;
}

/** What may be set when a run starts, and set anew when it is resumed. */
export interface RunSettings extends Settings {
  /** The route of every stage that pins none. */
  readonly route?: RouteHints | undefined;
  /** Like `route`, and ahead of it, for edit stages alone. `role` takes the place of theirs. */
  readonly editRoute?: (RouteHints & { readonly role?: string | undefined }) | undefined;
  /** For sibling packages: the project's own checks, if they have been found already. */
  readonly projectChecks?: readonly ProjectCheck[] | undefined;
  /** Refuses to start if there is any warning. */
  readonly strict?: boolean | undefined;
}

export interface RunOptions extends Host, RunSettings, ValuesOf<typeof START_OPTIONS> {
  /** `run` by default. */
  readonly command?: 'run' | 'plan' | 'implement' | undefined;
  /** For `implement`, the default is the request of the run that last wrote the plan file. */
  readonly prompt?: string | undefined;
  /** Runs in place of a workflow. */
  readonly plan?: Plan | undefined;
}

export interface ContinueOptions extends Host, RunSettings {
  /** The finished run's id or a unique prefix of it; the newest run by default. */
  readonly id?: string | undefined;
  /** What to do next. */
  readonly prompt: string;
}

export interface ResumeOptions extends Host, RunSettings, ValuesOf<typeof RESUME_OPTIONS> {
  /** A run's id or a unique prefix of it; the newest run by default. */
  readonly id?: string | undefined;
}
