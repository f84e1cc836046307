// For sibling packages only. Nothing here is promised to stay.
export { assembleReport } from './model/assemble.js';
