import { shellCommand, type ProcessResult } from '@cli-router/engine/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { ExecRequest } from './exec.js';
import type { Workspace } from './workspace.js';

export interface ShellRequest extends Pick<
  ExecRequest,
  'purpose' | 'env' | 'timeoutSeconds' | 'signal'
> {
  /** A line from the user's own config. No placeholder is ever filled into one. */
  readonly line: string;
  readonly folder: RunFolder;
  /** The artifact in `folder` that gets its output. */
  readonly output: string;
  readonly input?: string;
}

export function runShell(
  workspace: Pick<Workspace, 'exec'>,
  { line, folder, output, input, ...request }: ShellRequest,
): Promise<ProcessResult> {
  const file = folder.path(output);
  return folder.fill([output], () =>
    workspace.exec({
      ...request,
      command: shellCommand(line),
      stdin: input === undefined ? 'closed' : { data: input },
      files: { stdout: file, stderr: file },
    }),
  );
}

/** How a shell command failed, as the end of a sentence; `undefined` if it did not. */
export function shellFailure({ ending, exitCode, detail }: ProcessResult): string | undefined {
  if (ending === 'exited') return exitCode === 0 ? undefined : `exited with code ${exitCode}`;
  return `failed: ${detail ?? ending}`;
}
