// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export {
  findRunId,
  latestRuns,
  listFolders,
  listRunHeads,
  listRunIds,
  runRoot,
} from './catalog.js';
export type { CheckVerdict, Evidence, Hold, TestCounts } from './evidence.js';
export { matchId } from './job/find.js';
export { awaitJob, followJob, journalReader } from './job/follow.js';
export { openInbox, sendRequest, stopJob } from './job/inbox.js';
export {
  foldBy,
  journalPath,
  readJournal,
  scanJournal,
  type Dated,
  type Fact,
  type FactsOf,
} from './job/journal.js';
export { isLocked, lock, sweepLocks, type HeldLock } from './job/lock.js';
export { OpenJob, type JobListener } from './job/open-job.js';
export { latestFirst, markActive } from './job/order.js';
export { writeLog, type LogFields } from './log.js';
export { manifestPath, ManifestWriter, readManifest, readManifestHead } from './manifest.js';
export { appendMetrics, readMetrics, runMetrics } from './metrics.js';
export { readModelCache, updateModelCache } from './model-cache.js';
export { readExcerpt, readFrom, type ByteFilter } from './open-file.js';
export { listProjects, rememberProject } from './projects.js';
export {
  FORMAT_VERSION,
  timestamp,
  type ParentRun,
  type ProjectCheck,
  type SavedManifest,
} from './records.js';
export { replaceFile } from './replace-file.js';
export { RunFolder, startOfRun } from './run-folder.js';
export { appendTrace, lastSpawn, type SpawnLine } from './trace.js';
export { storing } from '@cli-router/core/internal';
