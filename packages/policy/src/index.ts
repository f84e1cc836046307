export { classifyFailure, type Failure } from './classify/classify.js';
export { failoverDelaySeconds } from './failover.js';
export { resetTime } from './reset/reset-time.js';
export type { Clock } from './reset/zone.js';
export { isOperational, nextFallback } from './fallback.js';
