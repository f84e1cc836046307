export { detach, type Detached, type DetachOptions } from './detach/detach.js';
export type { Start } from './detach/messages.js';
export type { LiveRun, LiveWork } from './status/live.js';
export type { Need } from './status/needs.js';
export { readLive, readStatus, type Status } from './status/read.js';
export type { LiveStage } from './status/stages.js';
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
