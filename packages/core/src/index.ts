export { findUserConfig, userConfigPath } from './config/discover.js';
export { normaliseHints } from './config/hints.js';
export { loadConfig, parseConfig, type LoadConfigOptions } from './config/load.js';
export { listOrigins, type ValueOrigin } from './config/origins.js';
export { withRecommended } from './config/read.js';
export { findRoot, type Root } from './config/root.js';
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
} from './config/types.js';
export { codeOf, enforceStrict, messageOf, RouterError, type ErrorCode } from './error.js';
export { Graph, type GraphNode } from './graph/graph.js';
export { findWorkflow, type Selection } from './graph/select.js';
export { displayPath, resolvePath, type Place } from './paths.js';
export { loadPlan, type LoadPlanOptions, type Plan } from './plan/load.js';
export { resolveFallbacks } from './route/fallbacks.js';
export {
  resolveRoute,
  routeTo,
  type Route,
  type RouteContext,
  type RouteSource,
} from './route/resolve.js';
export type { Schema } from './schema/builders.js';
export { configSchema, planSchema } from './schema/schemas.js';
export { oneLine, plainText } from './text/display.js';
export { fillPlaceholders } from './text/placeholders.js';
export {
  formatDollars,
  formatDuration,
  formatMoment,
  formatUsage,
  parseDollars,
  parseDuration,
} from './text/quantities.js';
export { sortedJson } from './text/sorted-json.js';
export { didYouMean } from './text/suggest.js';
export { sumUsage } from './usage.js';
export { ROUTER_VERSION } from './version.js';
export {
  ALL_PROVIDER_NAMES,
  isProviderName,
  OPERATIONAL_KINDS,
  PROVIDER_NAMES,
} from './vocabulary.js';
export type {
  Access,
  DroppedHint,
  Environment,
  FailureKind,
  FailurePatterns,
  OperationalKind,
  ProviderName,
  ReportedError,
  ReportedKind,
  Usage,
} from './vocabulary.js';
export { fromYaml, toYaml } from './yaml/records.js';
export { isMapping } from './yaml/tree.js';
export type { Race } from './config/types.js';
export type { RaceNodes } from './graph/race.js';
