export {
  type Audit,
  type AuditedRoute,
  diagnose,
  type Diagnosis,
  type DiagnoseOptions,
  type Finding,
  type ToolHealth,
  type ToolProbe,
} from './api/diagnose.js';
export type { Activity, RunEvent } from './state/events.js';
export type { PlannedStage } from './state/facts/run.js';
export { pruneRuns, type Pruned, type PruneOptions } from './api/prune-runs.js';
export { listRuns, readRun, type RunDetails, type RunSummary } from './history/runs.js';
export type {
  ApprovalRequest,
  ContinueOptions,
  Host,
  QuestionRequest,
  ResumeOptions,
  RunOptions,
  RunSettings,
  TerminalStreams,
} from './options/host.js';
export { WaitBudget } from './options/wait-budget.js';
export { previewRun, type Preview, type RoutePreview } from './api/preview.js';
export { describeEvent } from './progress/describe.js';
export type { Receipt, ReceiptStage, RunResults } from './records/receipt.js';
export type { RunHandle } from './api/handle.js';
export { resumeRun, startResume } from './api/resume-run.js';
export { runWorkflow, startRun } from './api/start-run.js';
export { undoRun, type Undone, type UndoOptions } from './api/undo-run.js';
export { watchRun } from './api/watch-run.js';
export { continueRun, startContinue } from './api/continue-run.js';
export { ask, startAsk, type AskOptions } from './api/one-stage.js';
export type { ProviderHealth, ModelList, ProbeOptions } from './setup/examine.js';
export type { ProjectFacts, SourcedCommand } from './setup/project.js';
export {
  loadStarterConfig,
  projectOptions,
  starterConfig,
  type StarterOptions,
  type TemplateName,
} from './setup/starter-config.js';
export type {
  AttemptRecord,
  Caution,
  CheckRecord,
  CheckVerdict,
  CommandResult,
  Evidence,
  Hold,
  NextStep,
  RunOutcome,
  RunStatus,
  SavedAttempt,
  TestCounts,
} from '@cli-router/store/internal';
export type { RunCommands } from './prepare/commands.js';
