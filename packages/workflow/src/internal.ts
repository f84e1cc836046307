// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { auditRoutes } from './api/audit.js';
export { describeFindings, describeOutcome } from './api/describe-outcome.js';
export { testTool, type TestToolOptions } from './api/one-stage.js';
export { commandChecks, type CommandCheck } from './checks/commands.js';
export { logExcerpt, showsFailure } from './checks/log-excerpt.js';
export { runShell, shellFailure } from './workspace/shell.js';
export { worktreeAt, type Workspace } from './workspace/workspace.js';
export { readActivity, type RunActivity } from './history/activity.js';
export { readArtifact, diffsOf, isKept, readRunAt } from './history/runs.js';
export { readStats, type ToolStats } from './history/stats.js';
export { UNATTENDED_WAIT_SECONDS } from './options/wait-budget.js';
export { prepareRun } from './prepare/prepare-run.js';
export { overrideRoute } from './prepare/routing.js';
export { createRedaction, Secrets } from './prepare/secrets.js';
export { RunBoard, type StageRow, countdown } from './progress/board.js';
export { describeNextStep } from './progress/next-step.js';
export { warningsIn } from './records/announce.js';
export { eventLine, openEventFile } from './records/event-file.js';
export { hasRecords, lockRun, planLocksDir } from './records/lock.js';
export { createReceipt, runReceipt } from './records/receipt.js';
export { activityReader, readLatestActivity } from './records/remote.js';
export { readRunState, readSavedRun, runReader, savedPrompt } from './records/saved-run.js';
export { runOnFinish } from './run/on-finish.js';
export { examineProvider, type ExamineOptions } from './setup/examine.js';
export { installedProviders, listProviders, type ProviderInfo } from './setup/installed.js';
export { discoverModels, knownModels } from './setup/models.js';
export { findProjectCommands, inspectProject } from './setup/project.js';
export { TEMPLATE_NAMES } from './setup/templates.js';
export { eventOf } from './state/event-of.js';
export { interruption, listFiles } from './state/failure.js';
export type { RunEntry } from './state/fold.js';
export { manifestOf } from './state/manifest.js';
export { keyOf, usageOf, type RunState } from './state/run-state.js';
export {
  goneWorktreesOfRun,
  makeWorktreeFolder,
  removeWorktreeFolder,
  worktreesOfRun,
} from './workspace/folders.js';
export { includedFiles, setUpWorktree, pathInTree } from './workspace/set-up.js';
export { chooseSetup, describeCommands, withCommands } from './prepare/commands.js';
export { leftOutWarning } from './checks/left-out.js';
export { describeEvidence } from './verify/describe-evidence.js';
export { answerLines } from './checks/answer-lines.js';
export { sandboxFor } from './sandbox/choose.js';
export { turnSandboxOff } from './sandbox/turn-off.js';
export { learnSecrets } from './workspace/secrets.js';
