// For sibling packages only. Nothing here is promised to stay.
export { serveOrder } from './detach/serve.js';
export { isRunToMerge } from './status/needs.js';
export { readRecords } from './status/read.js';
