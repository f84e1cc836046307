// From evidence to an outcome. Pure.
import { oneLine } from '@cli-router/core/internal';
import type { Caution, Evidence, Hold } from '@cli-router/store/internal';
import { listFiles } from '../state/failure.js';

export interface Judgement {
  readonly outcome: 'verified' | 'unverified' | 'held' | 'failed';
  readonly cautions: readonly Caution[];
}

/** The cautions that evidence gives. Each of the first kind also means that nothing was proved. */
const UNPROVEN: readonly Caution['code'][] = ['unread_files', 'no_tests', 'evidence_missing'];
const CODES = new Set<string>([
  ...UNPROVEN,
  'flaky_check',
  'tests_changed',
  'checks_changed',
  'check_broken',
]);

/** `holds` are those that the user has not accepted. */
export function judgeEvidence(evidence: Evidence, holds: readonly Hold[]): Judgement {
  const cautions = cautionsOf(evidence);
  const { checks } = evidence;
  if (checks.some(({ passed }) => !passed)) return { outcome: 'failed', cautions };
  if (holds.length > 0) return { outcome: 'held', cautions };
  const isProven = checks.length > 0 && !cautions.some(({ code }) => UNPROVEN.includes(code));
  return { outcome: isProven ? 'verified' : 'unverified', cautions };
}

/** Whether newer evidence takes the place of this caution. */
export function comesFromEvidence({ code }: { readonly code: string }): boolean {
  return CODES.has(code);
}

function cautionsOf({ checks, tests, is_read, files, gap, only_adds_tests }: Evidence): Caution[] {
  const ranNoTest = tests.after !== null && tests.after.passed + tests.after.failed === 0;
  return [
    ...about(
      'unread_files',
      'No check reads the changed source',
      is_read === false ? files.source : [],
    ),
    ...(ranNoTest ? [{ code: 'no_tests', message: 'The checks ran no test.' } as const] : []),
    ...(gap === undefined ? [] : [{ code: 'evidence_missing', message: gap } as const]),
    ...checks
      .filter(({ flaky }) => flaky)
      .map(({ command }): Caution => ({
        code: 'flaky_check',
        message: `The check '${oneLine(command, 200)}' is flaky: it failed and then passed on the same files.`,
        command,
      })),
    ...fileCautions(only_adds_tests ? { ...files, tests: [] } : files),
  ];
}

export function fileCautions({
  tests,
  runner,
}: Pick<Evidence['files'], 'tests' | 'runner'>): Caution[] {
  return [
    ...about('tests_changed', 'Tests that existed before were changed', tests),
    ...about('checks_changed', 'What the checks run was changed', runner),
  ];
}

function about(code: Caution['code'], lead: string, files: readonly string[]): Caution[] {
  return files.length === 0 ? [] : [{ code, message: `${lead}: ${listFiles(files, 10)}` }];
}
