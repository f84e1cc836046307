// What the router found out about a change by running its checks. A contract: fields are added, never changed.

/** What a test runner's closing lines say. */
export interface TestCounts {
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
  /** The files that the runner counted as one passed test, because they reported none. */
  readonly silent_files?: readonly string[];
}

export interface CheckVerdict {
  readonly command: string;
  readonly passed: boolean;
  /** The check both failed and passed on the same files. */
  readonly flaky?: true | undefined;
}

export interface Evidence {
  /** The git tree that was checked; `null` where git is not used. */
  readonly tree: string | null;
  /** In order, up to the first that failed. */
  readonly checks: readonly CheckVerdict[];
  /** The checks on the new code, with the base's tests and runner; `null` if that is not known. */
  readonly old_tests: 'untouched' | 'pass' | 'fail' | null;
  /** What the check that failed there printed, cut down to the failure. */
  readonly old_tests_failure?: string | undefined;
  /** The old tests pass, their files have lost no line, and more tests pass than before. */
  readonly only_adds_tests?: true | undefined;
  /** Each is `null` if no check printed a count. */
  readonly tests: { readonly before: TestCounts | null; readonly after: TestCounts | null };
  /** The checks on the base's code, with the new tests; `null` if that is not known. */
  readonly new_tests: 'none' | 'fail_without_change' | 'pass_without_change' | null;
  /** How many tests failed there, if the runner said. */
  readonly new_tests_failed?: number | undefined;
  /** Whether any check reads the changed source; `null` with no such change, or if that is not known. */
  readonly is_read: boolean | null;
  /** The changed files of each kind, from the top of the repository. */
  readonly files: {
    readonly source: readonly string[];
    /** Tests and their data that the base has too. */
    readonly tests: readonly string[];
    /** What decides how a check runs. */
    readonly runner: readonly string[];
    /** Those tests and runner files that `may_change` names. They are in no other list. */
    readonly allowed: readonly string[];
    /** The files that hold a secret. */
    readonly secret: readonly string[];
  };
  /** Why a part of the evidence could not be gathered. */
  readonly gap?: string | undefined;
  /** How often the checks ran for this, and how long that took. A verdict that was known counts for nothing. */
  readonly check_runs: number;
  readonly seconds: number;
}

/** Why work that passes its checks waits for a person's word. */
export interface Hold {
  readonly code: 'old_tests_fail' | 'fewer_tests' | 'secret';
  readonly message: string;
  /** The changed files to look at, from the top of the repository. */
  readonly files: readonly string[];
  /** What the old tests printed. */
  readonly failure?: string | undefined;
  /** What the agent said after `TESTS CHANGED:`. */
  readonly reason?: string | undefined;
}
