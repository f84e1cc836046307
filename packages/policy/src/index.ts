export { classifyFailure } from './classify/classify.js';
export { failoverDelaySeconds } from './failover.js';
export { resetTime } from './reset/reset-time.js';
export { isOperational, nextFallback } from './fallback.js';
