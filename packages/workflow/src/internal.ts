// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { auditRoutes } from './api/diagnose.js';
export { testTool } from './api/one-stage.js';
export { commandChecks, type CommandCheck } from './checks/inspect.js';
export { logExcerpt, showsFailure } from './checks/log-excerpt.js';
export { worktreeAt, type Launcher } from './workspace/workspace.js';
export { readActivity } from './history/activity.js';
export { readArtifact, diffsOf, isKept, readRunAt } from './history/runs.js';
export { readStats, type ToolStats } from './history/stats.js';
export { UNATTENDED_WAIT_SECONDS } from './options/wait-budget.js';
export { prepareRun } from './prepare/prepare-run.js';
export { overrideRoute } from './prepare/routing.js';
export { createRedaction, Secrets } from './prepare/secrets.js';
export { RunBoard, type StageRow, countdown } from './progress/board.js';
export * from './progress/commands.js';
export { receiptFromManifest } from './legacy/without-journal.js';
export { warningsIn } from './records/announce.js';
export { eventLine, openEventFile } from './records/event-file.js';
export {
  hasRecords,
  lockRun,
  planLocksDir,
  readRunState,
  readSavedRun,
  runReader,
  savedPrompt,
} from './records/saved-run.js';
export { createReceipt, runReceipt } from './records/receipt.js';
export { activityReader, readLatestActivity } from './records/remote.js';
export { Notifier } from './run/notifier.js';
export { runOnFinish } from './run/on-finish.js';
export { installedProviders, listProviders } from './setup/installed.js';
export { discoverModels, knownModels } from './setup/examine.js';
export { findProjectCommands } from './setup/project.js';
export { TEMPLATE_NAMES } from './setup/starter-config.js';
export { eventOf } from './state/events.js';
export { interruption, listFiles } from './state/failure.js';
export { manifestOf } from './state/manifest.js';
export { keyOf, usageOf, type RunState } from './state/run-state.js';
export { chooseSetup, describeCommands, withCommands } from './prepare/commands.js';
export { leftOutWarning } from './checks/left-out.js';
export { describeEvidence } from './verify/describe-evidence.js';
export { answerLines, commitMessageIn, testsChangedReason } from './checks/answer-lines.js';
export { sandboxFor, turnSandboxOff } from './sandbox/choose.js';
export { learnSecrets, secretsIn } from './workspace/secrets.js';
export { goneWorktreesOfRun, removeWorktreeFolder, worktreesOfRun } from './workspace/folders.js';
export { planBeside } from './prepare/plan-file.js';
export { pathInTree } from './workspace/included-files.js';
export { WorktreePool } from './workspace/pool.js';
export { SetupError } from './workspace/setup.js';
export type { Worktree } from './workspace/worktree.js';
export { relativeTo, resolvedFrom, type CheckResult, type CheckRun } from './state/check-run.js';
export { failingHook, readsNoSource } from './verify/blind-spots.js';
export { Checker, type CheckRequest } from './verify/checker.js';
export { holdsOf, mayBeBuiltOn } from './verify/holds.js';
export { comesFromEvidence, judgeEvidence } from './verify/judge-evidence.js';
export { lastSaid, mayChangeOf } from './verify/run-verifier.js';
export { verify, type Verification, type Verifier, type VerifyRequest } from './verify/verify.js';
export type { WorkOwner } from './options/host.js';
export { isGenerated } from './workspace/ignored-files.js';
