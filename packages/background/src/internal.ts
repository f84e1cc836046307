// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { keepAwake } from './detach/keep-awake.js';
export { sendBack } from './detach/send-back.js';
export { serveOrder } from './detach/serve.js';
export { isLive } from '@cli-router/backlog/internal';
