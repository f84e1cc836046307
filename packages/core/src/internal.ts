// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { BUILT_IN_PROMPTS } from './config/built-in.js';
export { commandCheck } from './config/check.js';
export { findUserConfig, repositoryFolders, userConfigPath } from './config/discover.js';
export { normaliseHints } from './config/hints.js';
export { layerAt } from './config/merge.js';
export { SANDBOX_MODES } from './config/sandbox.js';
export { ownFixLoop } from './config/stage.js';
export { isBriefed, providerTool, templatesOf } from './config/tool.js';
export { digest } from './digest.js';
export { assign, changeData, valueAt, type Change } from './edit/change.js';
export { editYaml, readYaml } from './edit/edit.js';
export { codeOf, enforceStrict, messageOf } from './error.js';
export { findCycle } from './graph/dependencies.js';
export { Graph, scheduled, type GraphNode, type RaceNodes } from './graph/graph.js';
export { findWorkflow, type Selection } from './graph/select.js';
export { Mutex } from './mutex.js';
export {
  BACKLOG_OPTIONS,
  dollarsOf,
  formatBudget,
  parseBacklogBudget,
  parseMoment,
  TASK_FILE_OPTIONS,
} from './options/backlog-options.js';
export { count, NAMES, oneOf, WORDS } from './options/kinds.js';
export {
  combineOptions,
  readOptions,
  type OptionSpec,
  type SharedOptions,
  type ValuesOf,
} from './options/option.js';
export {
  fromSavedSettings,
  PRUNE_RULES,
  RESUME_OPTIONS,
  ROUTE_OPTIONS,
  RUN_SETTINGS,
  START_OPTIONS,
  toSavedSettings,
  type SavedSettings,
  type Settings,
} from './options/run-options.js';
export { displayPath, resolvePath } from './paths.js';
export { formatPercent, isSameWindow, updateQuota, windowName } from './quota.js';
export { resolveFallbacks, routeTo } from './route/resolve.js';
export { eitherSignal } from './signals.js';
export { storing } from './storing.js';
export { asSentence, escapeControls, oneLine } from './text/display.js';
export { routeName, shortCommit, workName } from './text/names.js';
export { fillPlaceholders, varOf, varsIn } from './text/placeholders.js';
export {
  counted,
  formatCost,
  formatCount,
  formatDollars,
  formatDuration,
  formatMoment,
  formatUsage,
} from './text/quantities.js';
export { readText, readTextFile, type TextRules } from './text/read-text.js';
export { quoteShellWord } from './text/shell-words.js';
export { sortedJson } from './text/sorted-json.js';
export { didYouMean } from './text/suggest.js';
export { sumKnown, sumUsage, TOKEN_KINDS, tokensFrom, tokensOf } from './usage.js';
export { ROUTER_VERSION } from './version.js';
export {
  ALL_PROVIDER_NAMES,
  isProviderName,
  OPERATIONAL_KINDS,
  PROVIDER_NAMES,
} from './vocabulary.js';
export { fromYaml, toYaml } from './yaml/records.js';
export { isMapping, type KeyPath } from './yaml/tree.js';
