// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { sendBack } from './detach/detach.js';
export { keepAwake } from './detach/keep-awake.js';
export { serveOrder } from './detach/serve.js';
export { isLive } from '@cli-router/backlog/internal';
