// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { html, type Content } from './html/markup.js';
export { renderPage, type PageExtension } from './html/render.js';
export { backlogName } from './read/backlog.js';
export { recordOf, reportOnRun, summariseRun, type BranchStates } from './read/run.js';
export { readAllStatuses, type MachineStatus, type ProjectStatus } from './read/all-statuses.js';
export { readStatus, type Status, type StatusNeed, type StatusOptions } from './read/status.js';
export { tally } from './summary/collections.js';
export { commandFor, commandLine } from './summary/commands.js';
export { readLive, type LiveRun, type LiveStage, type LiveWork } from './summary/live.js';
export { cautionsOf } from './summary/needs.js';
export { summarise } from './summary/summarise.js';
export { adviceLine, backlogEnding, runEnding, type RunEnding } from './text/ending.js';
export { holdLines } from './text/render.js';
export { liveLines, stageLine, allStatusLines, statusLines } from './text/status.js';
export { STATE_LABELS } from './words/labels.js';
export {
  blockedWords,
  changeWords,
  checkWords,
  effortWords,
  evidenceWords,
  holdSides,
  NO_RECORDS,
  routeLines,
  stateWords,
  tallyWords,
} from './words/task.js';
export { quotaLines } from './text/quota.js';
