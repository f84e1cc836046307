export { detach, type Detached, type DetachOptions } from './detach/detach.js';
export type { Start } from './detach/messages.js';
export { stopWork, type StopOptions } from './stop.js';
export { waitFor, waitForBaseline, type WaitOptions } from './wait.js';
export { watchWork, type Happening, type WatchOptions } from './watch.js';
export {
  findWork,
  type BacklogWork,
  type RunWork,
  type Scope,
  type Work,
} from '@cli-router/backlog/internal';
export {
  readLive,
  readAllStatuses,
  readStatus,
  type MachineStatus,
  type ProjectStatus,
  type LiveRun,
  type LiveStage,
  type LiveWork,
  type Status,
  type StatusNeed,
  type StatusOptions,
} from '@cli-router/report/internal';
