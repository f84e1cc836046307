// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export {
  findRunId,
  latestRuns,
  listRunIds,
  runRoot,
  listFolders,
  listRunHeads,
  type ListedRun,
} from './catalog.js';
export { readExcerpt } from './excerpt.js';
export { foldBy, type FactsOf } from './job/facts.js';
export { matchId } from './job/find.js';
export { awaitJob, followJob, journalReader } from './job/follow.js';
export { openInbox, sendRequest, stopJob } from './job/inbox.js';
export { isLocked, lock, sweepLocks, type HeldLock, type Lock } from './job/lock.js';
export { OpenJob, type JobListener } from './job/open-job.js';
export { latestFirst, markActive } from './job/order.js';
export { Journal, journalPath, readJournal, type Dated, type Fact } from './job/journal.js';
export { writeLog, type LogFields } from './log.js';
export { manifestPath, ManifestWriter, readManifest, readManifestHead } from './manifest.js';
export { appendMetrics, readMetrics, runMetrics, type RunMetrics } from './metrics.js';
export { readModelCache, updateModelCache } from './model-cache.js';
export { FORMAT_VERSION, timestamp, type ParentRun, type SavedManifest } from './records.js';
export { readFrom } from './open-file.js';
export { listProjects, rememberProject } from './projects.js';
export { replaceFile, type ReplaceOptions } from './replace-file.js';
export { RunFolder, startOfRun } from './run-folder.js';
export { appendTrace, lastSpawn, type ExitLine, type SpawnLine } from './trace.js';
export { storing } from '@cli-router/core/internal';
export type { ProjectCheck } from './records.js';
export type { CheckVerdict, Evidence, Hold, TestCounts } from './evidence.js';
export type { ByteFilter } from './open-file.js';
