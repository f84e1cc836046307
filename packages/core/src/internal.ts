// For sibling packages only. Nothing here is promised to stay.
export { layerAt } from './config/merge.js';
export { repositoryFolders } from './config/root.js';
export { templatesOf } from './config/tool.js';
export { assign, changeData, valueAt, type Change } from './edit/change.js';
export { editYaml, readYaml } from './edit/edit.js';
export { isVarName, VAR_NAME_RULE, varOf, varsIn } from './text/placeholders.js';
export type { KeyPath } from './yaml/tree.js';
