import { oneLine, type Check, type GraphNode } from '@cli-router/core/internal';
import type { AttemptRecord, CheckRecord } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { stopwatch } from '../records/stopwatch.js';
import { failure, type Failure } from '../state/failure.js';
import { idOf } from '../state/run-state.js';
import type { AnswerFilesContext } from '../workspace/answer-files.js';
import { runShell, shellFailure } from '../workspace/shell.js';
import type { Workspace } from '../workspace/workspace.js';
import { describeCheck, inspect } from './inspect.js';
import { isLeftOut } from './left-out.js';
import { requireChange } from './changed.js';

export type ChecksContext = AnswerFilesContext &
  Uses<'folder' | 'secrets' | 'host' | 'journal' | 'signal'>;

/** Runs a stage's checks in order, up to the first that fails. */
export async function runChecks(
  context: ChecksContext,
  node: GraphNode,
  workspace: Workspace,
  attempt: AttemptRecord,
): Promise<'passed' | 'interrupted' | Failure> {
  const { folder, secrets, host, signal } = context;
  const { key, stage } = node;
  const { stdout = '', extracted = '' } = attempt.artifacts;
  const problemOf = async (check: Check, output: string): Promise<string | undefined> => {
    if (check.type === 'command') {
      const request = {
        line: check.command,
        folder,
        timeoutSeconds: check.timeoutSeconds,
        signal,
        output,
      };
      const failed = shellFailure(await runShell(workspace, { purpose: 'check', ...request }));
      return failed && `it ${failed}; its output is in ${output}`;
    }
    const problem =
      check.type === 'changed'
        ? await requireChange(context, node, workspace)
        : await inspect(check, workspace.place, folder.path(extracted));
    folder.write(output, secrets.redact(`${problem ?? 'passed'}\n`));
    return problem;
  };

  for (const [index, check] of stage.checks.entries()) {
    if (isLeftOut(context, check)) continue;
    const description = secrets.redact(describeCheck(check));
    const output = folder.nameBeside(stdout, `.check-${index + 1}.log`);
    const elapsed = stopwatch();
    host.onActivity?.({ key, kind: 'check', text: description });
    const found = await problemOf(check, output);
    const problem = found && secrets.redact(found);
    if (problem && signal.aborted) return 'interrupted';
    const result = { passed: !problem, problem, duration_seconds: elapsed(), output };
    const failed = recordCheck(context, attempt, { type: check.type, description, ...result });
    if (failed) return failed;
  }
  return 'passed';
}

/** Returns the attempt's failure, if the check failed. */
export function recordCheck(
  { journal }: Uses<'journal'>,
  attempt: AttemptRecord,
  check: CheckRecord,
): Failure | undefined {
  const { description, problem } = check;
  journal.record({ type: 'check_finished', id: idOf(attempt), check });
  if (problem === undefined) return undefined;
  return failure('check_failed', `the check '${oneLine(description, 200)}' failed: ${problem}`);
}
