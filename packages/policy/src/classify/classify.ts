import type { FailurePatterns, ReportedError, ReportedKind } from '@cli-router/core';
import { ABOUT_THE_WORK, UNFIT_REQUEST } from './own-fault.js';
import { says } from './rules.js';
import { statedStatus } from './status.js';
import { kindByTopic } from './topics.js';
import { WORDING } from './wording.js';

/** The convention of `timeout(1)`, which the router follows too. */
const TIMEOUT_EXIT_CODE = 124;

/** From the most specific to the least: "connection closed: quota exceeded" is a limit. */
const REFUSALS = ['usage_limit', 'unsupported_model', 'auth_required'] as const;
const OUTAGES = ['timeout', 'transport_failure'] as const;

export interface Failure {
  readonly exitCode: number;
  readonly error: ReportedError | undefined;
  readonly patterns: FailurePatterns;
  /** The tool is a known agent CLI, so an error in new words can be judged by its subject. */
  readonly isAgent?: boolean;
}

/** Which kind of failure a tool's final error is. In doubt it is `command_failed`. */
export function classifyFailure({
  exitCode,
  error,
  patterns,
  isAgent = false,
}: Failure): ReportedKind {
  const texts = [error?.message, error?.context].filter((text) => text !== undefined);
  // Unlike `test`, `search` ignores the `lastIndex` of a global pattern.
  const own = patterns.find(({ pattern }) => texts.some((text) => text.search(pattern) !== -1));
  if (own) return own.kind;
  if (exitCode === TIMEOUT_EXIT_CODE) return 'timeout';
  return error?.kind ?? (error && judge(error, isAgent)) ?? 'command_failed';
}

function judge(
  { message, status: givenStatus }: ReportedError,
  isAgent: boolean,
): ReportedKind | undefined {
  if (givenStatus === undefined && says(message, ABOUT_THE_WORK)) return undefined;
  const status = givenStatus ?? statedStatus(message);
  if (status === 402 || status === 429) return 'usage_limit';
  if (says(message, UNFIT_REQUEST)) return undefined;
  const topic = isAgent ? kindByTopic(message) : undefined;
  if (status === undefined) return byWording(message, [...REFUSALS, ...OUTAGES]) ?? topic;
  if (status >= 500) return 'transport_failure';
  if (status === 408) return 'timeout';
  // Providers send an empty balance or a bad key as 400, 401 or 403, so here the words decide.
  const refusal = byWording(message, REFUSALS) ?? (topic === 'usage_limit' ? topic : undefined);
  return refusal ?? (status === 401 || status === 403 ? 'auth_required' : undefined);
}

function byWording(
  message: string,
  kinds: readonly (keyof typeof WORDING)[],
): ReportedKind | undefined {
  return kinds.find((kind) => says(message, WORDING[kind]));
}
