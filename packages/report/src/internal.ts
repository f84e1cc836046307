// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { numberedLines } from './html/diff.js';
export { badge, icon, lookOfTask, NEED_LOOKS, STATE_LOOKS } from './html/icons.js';
export { html, type Content, type Markup } from './html/markup.js';
export { anchorOf, changedLines, output, progressBar, prose } from './html/parts.js';
export { evidencePanel, holdPanel } from './html/proof.js';
export { pageTitle } from './html/render.js';
export { BASE_STYLES } from './html/styles.js';
export {
  attemptRows,
  cautionLines,
  checkRows,
  fileRows,
  requestPanel,
  taskFacts,
} from './html/tasks.js';
export { webPage } from './html/web-page.js';
export { backlogName, taskInDetail } from './read/backlog.js';
export { recordOf, reportOnRun, summariseRun, type BranchStates } from './read/run.js';
export * from './read/status.js';
export * from './read/snapshot.js';
export { tally } from './summary/collections.js';
export { adviceLine, commandFor, commandLine } from '@cli-router/workflow/internal';
export * from './summary/live.js';
export { cautionsOf } from './summary/needs.js';
export * from './summary/review.js';
export { summarise } from './summary/summarise.js';
export { backlogEnding, runEnding, type RunEnding } from './text/ending.js';
export { holdLines } from './text/render.js';
export { liveLines, stageLine, allStatusLines, statusLines } from './text/status.js';
export * from './words/actions.js';
export { listed } from './words/quantities.js';
export { headlineParts } from './words/headline.js';
export { STATE_LABELS } from './words/labels.js';
export * from './words/task.js';
export { quotaLines } from './text/quota.js';
