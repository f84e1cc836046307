import type { FailurePatterns, ReportedError } from '@cli-router/core/internal';

export interface Failure {
  readonly exitCode: number;
  readonly error: ReportedError | undefined;
  readonly patterns: FailurePatterns;
  /** The tool is a known agent CLI, so an error in new words can be judged by its subject. */
  readonly isAgent?: boolean;
}

export interface FailureRule {
  /** What an attempt records as `judged_by`. */
  readonly name: string;
  readonly reason: string;
  /** Failures that this rule decides. A string is the message of an agent CLI that exited with 1. */
  readonly examples: readonly (string | Partial<Failure>)[];
}

/**
 * Its patterns describe a kind of statement, not a topic: "rate limit exceeded" is a failure, while
 * "rate limit" alone may be what the agent was working on.
 */
export interface TextRule extends FailureRule {
  readonly patterns: readonly RegExp[];
}

/** Whether any pattern matches, taking `_` as a space so that codes read like words. */
export function says(message: string, patterns: readonly RegExp[]): boolean {
  const text = message.replaceAll('_', ' ').replaceAll('’', "'");
  return patterns.some((pattern) => pattern.test(text));
}
