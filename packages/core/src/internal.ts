// For sibling packages only. Nothing here is promised to stay.
export { assign, changeData, valueAt, type Change } from './edit/change.js';
export { editYaml, readYaml } from './edit/edit.js';
export type { KeyPath } from './yaml/tree.js';
