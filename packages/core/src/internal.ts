// For sibling packages only. Nothing here is promised to stay.
export { layerAt } from './config/merge.js';
export { repositoryFolders } from './config/root.js';
export { commandCheck } from './config/check.js';
export { DEFAULT_ROUNDS } from './config/stage.js';
export { templatesOf } from './config/tool.js';
export { assign, changeData, valueAt, type Change } from './edit/change.js';
export { editYaml, readYaml } from './edit/edit.js';
export { escapeControls } from './text/escape-controls.js';
export { varOf, varsIn } from './text/placeholders.js';
export type { KeyPath } from './yaml/tree.js';
export { Mutex } from './mutex.js';
export { count, DOLLARS, NAMES, oneOf, WORDS } from './options/kinds.js';
export type { ValueKind } from './options/kinds.js';
export { combineOptions, readOptions } from './options/option.js';
export type { OptionSpec, SharedOptions, ValuesOf } from './options/option.js';
export {
  fromSavedSettings,
  RESUME_OPTIONS,
  ROUTE_OPTIONS,
  RUN_SETTINGS,
  START_OPTIONS,
  toSavedSettings,
  type SavedSettings,
  type Settings,
} from './options/run-options.js';
export { PRUNE_RULES } from './options/prune-options.js';
export { BACKLOG_OPTIONS, parseMoment, TASK_FILE_OPTIONS } from './options/backlog-options.js';
export { scheduled } from './graph/graph.js';
export { digest } from './digest.js';
export { eitherSignal } from './signals.js';
export { storing } from './storing.js';
export { counted, formatCount } from './text/counted.js';
export { routeName, shortCommit, workName } from './text/names.js';
export { quoteShellWord } from './text/shell-words.js';
