export {
  certaintyOf,
  classifyFailure,
  FAILURE_RULES,
  judgeFailure,
  type Judgement,
} from './classify/classify.js';
export type { Failure, FailureRule } from './classify/rule.js';
export { failoverDelaySeconds, timeToFailover, type Retrying } from './failover.js';
export { nextFallback } from './fallback.js';
export {
  backoffSeconds,
  isUnavailable,
  needsCoolDown,
  nextCoolDown,
  nextWait,
  type Backoff,
  type CoolDown,
  type RouteFailure,
  type Wait,
} from './outage.js';
export {
  afterProbe,
  failedProbe,
  needsProbe,
  type ProbeOutcome,
  type ProbeVerdict,
} from './probe.js';
export { resetTime } from './reset/reset-time.js';
export type { Clock } from './reset/zone.js';
export {
  canSkip,
  firstTurn,
  nextTurn,
  type Fallbacks,
  type Turn,
  type TurnEnding,
} from './turns.js';
export { priceUsage, type Pricing } from './price.js';
export { expiringWindow, windowAtReserve } from './quota.js';
