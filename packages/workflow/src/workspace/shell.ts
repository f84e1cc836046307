import { shellCommand } from '@cli-router/engine/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { ExecRequest, ExecResult } from './exec.js';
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
): Promise<ExecResult> {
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
export function shellFailure({ ending, exitCode, detail, denial }: ExecResult): string | undefined {
  if (ending === 'exited' && exitCode === 0) return undefined;
  const how = ending === 'exited' ? `exited with code ${exitCode}` : `failed: ${detail ?? ending}`;
  return denial === undefined ? how : `${how}; ${denial}`;
}
