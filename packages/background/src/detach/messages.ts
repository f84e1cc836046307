// What a caller and the router that it detaches say to each other.
import type { BacklogOptions, TellOptions, Work } from '@cli-router/backlog/internal';
import type { ErrorCode } from '@cli-router/core/internal';
import type {
  AskOptions,
  ContinueOptions,
  ResumeOptions,
  RunOptions,
} from '@cli-router/workflow/internal';

/** The options that are plain data, and so can go to another process. */
type Sendable<Options> = Omit<
  Options,
  | `on${Capitalize<string>}`
  | 'signal'
  | 'secondSignal'
  | 'inheritStdin'
  | 'waitBudget'
  | 'spentElsewhere'
>;

/** The function to call, by the command's name, and its options. */
export type Start =
  | { readonly type: 'run'; readonly options: Sendable<RunOptions> }
  | { readonly type: 'resume'; readonly options: Sendable<ResumeOptions> }
  | { readonly type: 'continue'; readonly options: Sendable<ContinueOptions> }
  | { readonly type: 'ask'; readonly options: Sendable<AskOptions> }
  | {
      readonly type: 'backlog';
      readonly options: Sendable<BacklogOptions>;
      /** Words that a task gets before the start. */
      readonly remark?: Pick<TellOptions, 'backlog' | 'task' | 'text'> | undefined;
    };

export interface Order {
  readonly start: Start;
  readonly eventsFile: string | undefined;
}

export type Reply =
  | { readonly type: 'warning'; readonly message: string }
  | { readonly type: 'accepted'; readonly work: Work; readonly pid: number }
  | {
      readonly type: 'refused';
      /** `undefined` for a fault of ours. */
      readonly code: ErrorCode | undefined;
      readonly message: string;
      readonly source: string | undefined;
    };
