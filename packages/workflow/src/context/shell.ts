import { shellCommand, type ProcessRequest, type ProcessResult } from '@cli-router/engine/internal';
import type { Uses } from './context.js';

export type ShellContext = Uses<'folder' | 'supervisor' | 'secrets'>;

export interface ShellRequest extends Pick<
  ProcessRequest,
  'cwd' | 'env' | 'timeoutSeconds' | 'signal'
> {
  /** The artifact that gets its output. */
  readonly output: string;
  readonly input?: string;
}

/** Runs a line from the user's own config. No placeholder is ever filled into one. */
export function runShell(
  { folder, supervisor, secrets }: ShellContext,
  line: string,
  { output, input, ...rest }: ShellRequest,
): Promise<ProcessResult> {
  const file = folder.path(output);
  return folder.fill([output], () =>
    supervisor.run({
      ...rest,
      command: shellCommand(line),
      stdin: input === undefined ? 'closed' : { data: input },
      files: { stdout: file, stderr: file },
      redactor: secrets.redactor,
    }),
  );
}

/** How a shell command failed, as the end of a sentence; `undefined` if it did not. */
export function shellFailure({ ending, exitCode, detail }: ProcessResult): string | undefined {
  if (ending === 'exited') return exitCode === 0 ? undefined : `exited with code ${exitCode}`;
  return `failed: ${detail ?? ending}`;
}
