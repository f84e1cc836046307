import type { ReportedError, ReportedKind } from '@cli-router/core/internal';
import { isOperational } from '../fallback.js';
import { says, type Failure, type FailureRule, type TextRule } from './rule.js';
import {
  NO_RULE,
  OWN_PATTERN,
  REPORTED_BY_CLI,
  TIME_LIMIT,
  TIMEOUT_EXIT_CODE,
} from './rules/evidence.js';
import { AUTH_REQUIRED } from './rules/login.js';
import { TIMEOUT, TRANSPORT_FAILURE } from './rules/outage.js';
import { BAD_USAGE, UNFIT_REQUEST, UNSUPPORTED_MODEL } from './rules/request.js';
import {
  BAD_REQUEST_CODE,
  LIMIT_STATUS,
  LOGIN_STATUS,
  OUTAGE_STATUSES,
  statedStatus,
  type StatusRule,
} from './rules/status.js';
import { guessBySubject, SUBJECTS } from './rules/subject.js';
import { NO_CREDIT, USAGE_LIMIT } from './rules/usage-limit.js';
import { ABOUT_THE_WORK } from './rules/work.js';

export interface Judgement {
  readonly kind: ReportedKind;
  /** The name of the rule that decided. */
  readonly judgedBy: string;
}

type Wording = readonly (readonly [ReportedKind, readonly TextRule[]])[];

const OWN_FAULTS: Wording = [['command_failed', [...BAD_USAGE, ...ABOUT_THE_WORK]]];
const UNFIT: Wording = [['command_failed', UNFIT_REQUEST]];
/** From the most specific to the least: "connection closed: quota exceeded" is a limit. */
const REFUSALS: Wording = [
  ['usage_limit', USAGE_LIMIT],
  ['unsupported_model', UNSUPPORTED_MODEL],
  ['auth_required', AUTH_REQUIRED],
];
const OUTAGES: Wording = [
  ['timeout', TIMEOUT],
  ['transport_failure', TRANSPORT_FAILURE],
];

const UNKNOWN: Judgement = { kind: 'command_failed', judgedBy: NO_RULE.name };

/** Every rule that `judgeFailure` can name. */
export const FAILURE_RULES: readonly FailureRule[] = [
  ...[OWN_PATTERN, TIME_LIMIT, REPORTED_BY_CLI, LIMIT_STATUS, ...OUTAGE_STATUSES, LOGIN_STATUS],
  ...[...OWN_FAULTS, ...UNFIT, ...REFUSALS, ...OUTAGES].flatMap(([, rules]) => rules),
  ...SUBJECTS,
  NO_RULE,
];

/** Which kind of failure a tool's final error is, and by which rule. */
export function judgeFailure({ exitCode, error, patterns, isAgent = false }: Failure): Judgement {
  const texts = [error?.message, error?.context].filter((text) => text !== undefined);
  // Unlike `test`, `search` ignores the `lastIndex` of a global pattern.
  const own = patterns.find(({ pattern }) => texts.some((text) => text.search(pattern) !== -1));
  if (own) return by(own.kind, OWN_PATTERN);
  if (exitCode === TIMEOUT_EXIT_CODE) return by('timeout', TIME_LIMIT);
  if (error?.kind) return by(error.kind, REPORTED_BY_CLI);
  return (error && byMessage(error, isAgent)) ?? UNKNOWN;
}

/** Which kind of failure a tool's final error is. In doubt it is `command_failed`. */
export function classifyFailure(failure: Failure): ReportedKind {
  return judgeFailure(failure).kind;
}

/**
 * `known` to be the provider's failure, known to be the work's or the user's `own`, only `guessed`
 * from its subject, or `unknown` to every rule.
 */
export function certaintyOf(judgement: Judgement): 'known' | 'own' | 'guessed' | 'unknown' {
  const { kind, judgedBy } = judgement;
  if (judgedBy === NO_RULE.name) return 'unknown';
  if (SUBJECTS.some(({ name }) => name === judgedBy)) return 'guessed';
  return isOperational(kind) ? 'known' : 'own';
}

function byMessage(
  { message, status: given }: ReportedError,
  isAgent: boolean,
): Judgement | undefined {
  const status = given ?? statedStatus(message);
  const settled =
    (given === undefined ? byWording(message, OWN_FAULTS) : undefined) ??
    byStatus(status, [LIMIT_STATUS]) ??
    byWording(message, UNFIT) ??
    // Some gateways send an empty balance as 500, and no retry mends that.
    byWording(message, [['usage_limit', [NO_CREDIT]]]) ??
    byStatus(status, OUTAGE_STATUSES) ??
    // Providers send an empty balance or a bad key as 400, 401 or 403, so here the words decide.
    byWording(message, REFUSALS);
  if (settled) return settled;

  const subject = isAgent ? guessBySubject(message.replace(BAD_REQUEST_CODE, '')) : undefined;
  const guess = subject && by(subject.kind, subject);
  const wasRefused = status !== undefined || BAD_REQUEST_CODE.test(message);
  if (!wasRefused) return byWording(message, OUTAGES) ?? guess;
  // A server that refuses a request is not down, whatever its words are about.
  return guess?.kind === 'usage_limit' ? guess : byStatus(status, [LOGIN_STATUS]);
}

function byWording(message: string, wording: Wording): Judgement | undefined {
  for (const [kind, rules] of wording) {
    const rule = rules.find(({ patterns }) => says(message, patterns));
    if (rule) return by(kind, rule);
  }
  return undefined;
}

function byStatus(status: number | undefined, rules: readonly StatusRule[]): Judgement | undefined {
  const rule = rules.find(({ covers }) => status !== undefined && covers(status));
  return rule && by(rule.kind, rule);
}

function by(kind: ReportedKind, { name }: FailureRule): Judgement {
  return { kind, judgedBy: name };
}
