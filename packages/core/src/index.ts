export { loadConfig, parseConfig, withRecommended, type LoadConfigOptions } from './config/load.js';
export { listOrigins, type ValueOrigin } from './config/origins.js';
export { findRoot, type Root } from './config/discover.js';
export type {
  Check,
  CommandTool,
  Config,
  ConfigLayer,
  Defaults,
  Fallback,
  FixLoop,
  ProviderTool,
  Role,
  RouteHints,
  Stage,
  Tool,
  Workflow,
  Race,
} from './config/types.js';
export { RouterError, type ErrorCode } from './error.js';
export type { BacklogBudget } from './options/backlog-options.js';
export type { Place } from './paths.js';
export { loadPlan, type LoadPlanOptions, type Plan } from './plan/load.js';
export { resolveRoute, type Route, type RouteContext, type RouteSource } from './route/resolve.js';
export type { Schema } from './schema/builders.js';
export { configSchema, planSchema } from './schema/schemas.js';
export { plainText } from './text/display.js';
export type {
  Access,
  CostSource,
  DroppedHint,
  Environment,
  FailureKind,
  FailurePatterns,
  ModelUsage,
  OperationalKind,
  ProviderName,
  QuotaUse,
  QuotaWindow,
  Rates,
  ReportedError,
  ReportedKind,
  Tokens,
  Usage,
} from './vocabulary.js';
export type { SandboxChanges, SandboxMode, SandboxSettings } from './config/sandbox.js';
