export { storing } from '@cli-router/core/internal';
export { findRunId, listRunIds, runRoot, startOfRun } from './catalog.js';
export { readExcerpt } from './excerpt.js';
export { RememberedLimits, type Limit, type LimitKey } from './limits.js';
export { writeLog, type LogFields } from './log.js';
export { manifestPath, ManifestWriter, readManifest, readManifestHead } from './manifest.js';
export { appendMetrics, readMetrics, runMetrics, type RunMetrics } from './metrics.js';
export { readModelCache, updateModelCache } from './model-cache.js';
export type {
  Caution,
  CommandResult,
  Findings,
  NextStep,
  RunOutcome,
  UserMessage,
} from './outcome.js';
export { FORMAT_VERSION, timestamp } from './records.js';
export type {
  Artifacts,
  AttemptRecord,
  AttemptStart,
  ChangeSummary,
  CheckRecord,
  ConversationRecord,
  Provenance,
  RacePlace,
  SavedAttempt,
} from './attempt-record.js';
export type {
  GitRecord,
  Manifest,
  ParentRun,
  PlanRecord,
  Progress,
  RunRequest,
  RunStatus,
  SavedManifest,
  StageProgress,
  WorktreeRecord,
} from './records.js';
export { replaceFile, type ReplaceOptions } from './replace-file.js';
export { RunFolder } from './run-folder.js';
export { appendTrace, lastSpawn, type ExitLine, type SpawnLine } from './trace.js';
