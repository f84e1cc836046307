// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
