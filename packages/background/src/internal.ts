// For sibling packages only. Nothing here is promised to stay.
export { serveOrder } from './detach/serve.js';
