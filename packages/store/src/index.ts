export { RememberedLimits, type Limit, type LimitKey } from './limits.js';
export { RememberedQuotas, type Quota } from './quota.js';
export type {
  Caution,
  CommandResult,
  Findings,
  NextStep,
  RunOutcome,
  UserMessage,
} from './outcome.js';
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
  PlanRecord,
  Progress,
  RunRequest,
  RunStatus,
  StageProgress,
  WorktreeRecord,
} from './records.js';
