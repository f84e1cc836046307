export {
  certaintyOf,
  classifyFailure,
  FAILURE_RULES,
  judgeFailure,
  type Judgement,
} from './classify/classify.js';
export type { Failure, FailureRule } from './classify/rule.js';
export { TIME_LIMIT } from './classify/rules/evidence.js';
export { failoverDelaySeconds, timeToFailover, type Retrying } from './failover.js';
export { isOperational, nextFallback } from './fallback.js';
export { backoffSeconds, isUnavailable, needsCoolDown, nextCoolDown, nextWait } from './outage.js';
export type { Backoff, CoolDown, RouteFailure, Wait } from './outage.js';
export { afterProbe, failedProbe, needsProbe } from './probe.js';
export type { ProbeOutcome, ProbeVerdict } from './probe.js';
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
