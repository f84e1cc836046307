export {
  discardWork,
  previewDiscard,
  type Discarded,
  type DiscardPreview,
} from './deliver/discard.js';
export type { WorkOptions } from './deliver/find.js';
export type { CheckOptions } from './deliver/check-combination.js';
export type { Clash } from './deliver/gather.js';
export { mergeWork, type MergeOptions, type MergeResult } from './deliver/merge.js';
export type { OwnBranch, OwnWorktree, WorkCommit } from './deliver/delivery.js';
export {
  openPullRequest,
  type PullRequest,
  type PullRequestOptions,
  type PushedPullRequest,
} from './deliver/pull-request.js';
export { findBacklog, listBacklogs, watchBacklog, type Backlog } from './records/catalog.js';
export type { BacklogFolder } from './records/folder.js';
export { requestOfTask, stopBacklog } from './records/inbox.js';
export { backlogReceipt, type BacklogReceipt, type ReceiptTask } from './records/receipt.js';
export type {
  BacklogLimits,
  BaselineCheck,
  Handoff,
  StopReason,
  TaskCaution,
  TaskEnding,
  TaskSource,
} from './state/entries.js';
export type { BacklogEntry, TaskRequest } from './state/fold.js';
export type { BacklogState, TaskRecord } from './state/state.js';
export type { TaskState } from './state/task-states.js';
export type {
  NewTask,
  Reading,
  ReadTasksOptions,
  Section,
  Task,
  TaskFormat,
  TaskHead,
  TaskList,
  TaskStatus,
  TextEdit,
  Tick,
} from './tasks/task.js';
export { readTaskFile, type ReadTaskFileOptions, type TaskFile } from './tasks/file.js';
export type { SeenTask } from './tasks/identity.js';
export type { KnownTask } from './tasks/ids.js';
export { markTasksDone, type Marked, type MarkOptions } from './tasks/mark-done.js';
export { parseTasks, type ParseTasksOptions } from './tasks/parse.js';
export type { BacklogHandle } from './api/handle.js';
export {
  backlogCommands,
  previewBacklog,
  type BacklogPreview,
  type TaskPreview,
} from './api/preview.js';
export { runBacklog, startBacklog } from './api/start-backlog.js';
export type { BacklogOptions, BacklogSettings, TaskInput } from './prepare/options.js';
export {
  acceptTask,
  answerTask,
  continueTask,
  discardTask,
  retryTasks,
  tellTask,
  type AnswerOptions,
  type ContinueTaskOptions,
  type TaskOptions,
  type TaskOutcome,
  type TellOptions,
} from './api/task-actions.js';
export type { ActionResult } from './run/actions.js';
export { addTaskToFile, type AddTaskOptions } from './api/add-to-file.js';
export { splitGoal, type SplitOptions, type SplitReceipt } from './split/split-goal.js';
export { readRouteStats, type CoderRoute, type RouteStats } from './records/route-stats.js';
