import type {
  BACKLOG_OPTIONS,
  RouteHints,
  TASK_FILE_OPTIONS,
  ValuesOf,
} from '@cli-router/core/internal';
import type { Activity, Host, RunEvent } from '@cli-router/workflow/internal';
import type { BacklogEntry } from '../state/fold.js';
import type { BacklogState } from '../state/state.js';

export type TaskInput =
  /** A task file, which is read again whenever it changes. */
  | { readonly file: string }
  /** The text of one. */
  | { readonly text: string }
  /** None yet: they are added through the handle, and the backlog runs until it is stopped. */
  | { readonly feed: true }
  /** Those of the backlog with this id, which goes on with the config and the options of its last start. */
  | { readonly backlog: string };

export type BacklogSettings = ValuesOf<typeof BACKLOG_OPTIONS>;

export interface BacklogOptions
  extends
    Pick<Host, 'cwd' | 'env' | 'config' | 'signal' | 'secondSignal' | 'onWarning'>,
    BacklogSettings,
    ValuesOf<typeof TASK_FILE_OPTIONS> {
  readonly tasks: TaskInput;
  /** The route of every stage that pins none. A task's own wins for its edit stages. */
  readonly route?: RouteHints | undefined;
  /** Starts only the tasks that have been sent back with `tellTask`. */
  readonly alone?: boolean | undefined;
  /** Refuses to start if there is any warning. */
  readonly strict?: boolean | undefined;
  /** Gets each entry of the backlog's journal, and the state after it. */
  readonly onEntry?: ((entry: BacklogEntry, state: BacklogState) => void) | undefined;
  readonly onRunEvent?: ((task: string, event: RunEvent) => void) | undefined;
  readonly onActivity?: ((task: string, activity: Activity) => void) | undefined;
}
