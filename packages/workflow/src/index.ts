export { auditRoutes, type Audit, type AuditedRoute } from './audit.js';
export type { Activity, PlannedStage, RunEvent } from './events.js';
export { pruneRuns, type Pruned, type PruneOptions } from './history/prune.js';
export {
  listRuns,
  readArtifact,
  readRun,
  type RunDetails,
  type RunSummary,
} from './history/runs.js';
export { readStats, type ToolStats } from './history/stats.js';
export type {
  ApprovalRequest,
  Host,
  ResumeOptions,
  RunOptions,
  RunSettings,
  TerminalStreams,
} from './options.js';
export { createRedaction } from './prepare/secrets.js';
export { previewRun, type Preview, type RoutePreview } from './preview.js';
export { RunBoard, type StageRow } from './progress/board.js';
export { describeEvent } from './progress/describe.js';
export { createReceipt, type Receipt, type ReceiptStage } from './receipt.js';
export { resumeRun } from './resume-run.js';
export { runWorkflow, testTool, type TestToolOptions } from './run-workflow.js';
export { examineProvider, type ProviderHealth } from './setup/examine.js';
export { listProviders, type ProviderInfo } from './setup/installed.js';
export { discoverModels, knownModels, type ModelList } from './setup/models.js';
export type { ProbeOptions } from './setup/probe.js';
export { inspectProject, type ProjectFacts } from './setup/project.js';
export {
  loadStarterConfig,
  projectOptions,
  starterConfig,
  type StarterOptions,
} from './setup/starter-config.js';
export { TEMPLATE_NAMES, type TemplateName } from './setup/templates.js';
export type { AttemptRecord, CheckRecord, RunStatus, SavedAttempt } from '@cli-router/store';
