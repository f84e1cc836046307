// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { TIME_LIMIT } from './classify/rules/evidence.js';
export { isOperational } from './fallback.js';
