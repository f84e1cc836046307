// Command checks that run on their own: before any edit, and on a tree that they have not seen.
import type { Check, Stage } from '@cli-router/core/internal';
import type { CommandResult } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { runShell, shellFailure } from '../workspace/shell.js';
import type { Workspace } from '../workspace/workspace.js';

export type CommandCheck = Extract<Check, { type: 'command' }>;

/** Each command once, in the order in which the stages name them. */
export function commandChecks(stages: readonly Stage[]): CommandCheck[] {
  const all = stages.flatMap(({ checks }) => checks.filter((check) => check.type === 'command'));
  return [...new Map(all.map((check) => [check.command, check])).values()];
}

/** `undefined` if the run was cancelled meanwhile. `purpose` names its log. */
export async function runCommandCheck(
  context: Uses<'folder' | 'secrets' | 'signal' | 'host' | 'graph'>,
  { command, timeoutSeconds }: CommandCheck,
  workspace: Workspace,
  purpose: 'baseline' | 'final',
): Promise<CommandResult | undefined> {
  const { folder, secrets, signal, host, graph } = context;
  const [shown, output] = [secrets.redact(command), folder.name([purpose], '.log')];
  const key = graph.ordered.at(purpose === 'baseline' ? 0 : -1)?.key ?? '';
  host.onActivity?.({ key, kind: 'check', text: `${shown} (${purpose})` });
  const result = await runShell(workspace, {
    purpose: 'check',
    line: command,
    folder,
    timeoutSeconds,
    signal,
    output,
  });
  return signal.aborted ? undefined : { command: shown, passed: !shellFailure(result), output };
}
