import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { RouterError, type GraphNode, type Place } from '@cli-router/core/internal';
import type { ApprovalRequest, TerminalStreams } from '../options/host.js';
import { answerFile, planWriter } from '../prompt/inputs.js';
import { progressOf, roundOf, type RunState } from '../state/run-state.js';
import type { StageContext } from './context.js';

export async function isApproved(context: StageContext, node: GraphNode): Promise<boolean> {
  if (!node.stage.approve) return true;
  const { journal, host, signal, secrets } = context;
  const writer = planWriter(context, node);
  const locatePlan = (): string =>
    context.workspaces.locateSafely(writer?.stage.outputFile ?? context.planFile);
  const planFile = locatePlan();
  const readPlan = (): string | undefined =>
    isPlanOf(journal.state, planFile, writer)
      ? secrets.redact(fs.readFileSync(locatePlan(), 'utf8'))
      : undefined;

  if (progressOf(journal.state, node).approval !== 'given' && !context.settings.approveAll) {
    const request: ApprovalRequest = {
      stageId: node.stage.id,
      planFile,
      readPlan,
      editPlan: async (terminal) => editFile(locatePlan(), { ...host, signal }, terminal),
      signal,
    };
    const given = await context.workspaces.whileCheckoutIdle(() =>
      context.questions.run(() => !signal.aborted && host.onApproval?.(request)),
    );
    journal.record({ type: given ? 'approval_given' : 'approval_awaited', key: node.key });
    if (!given) return false;
  }
  if (writer && roundOf(journal.state, node) === 1) adoptEdits(context, writer, readPlan());
  return true;
}

/** A plan that an earlier run left is not what the user is asked to approve, but for `implement`. */
function isPlanOf(state: RunState, file: string, writer: GraphNode | undefined): boolean {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return false;
  return !!writer || state.command === 'implement' || stats.mtimeMs >= Date.parse(state.started_at);
}

/** What the user approved is the edited plan, so `{previous_output}` must not bring back the old one. */
function adoptEdits(context: StageContext, writer: GraphNode, plan: string | undefined): void {
  const answer = answerFile(context, writer);
  if (plan === undefined || answer === undefined || plan === fs.readFileSync(answer, 'utf8'))
    return;
  const revised = context.folder.name([writer.stage.id], '.approved.md');
  context.folder.write(revised, plan);
  context.journal.record({ type: 'plan_revised', key: writer.key, revised });
}

const IS_WINDOWS = process.platform === 'win32';

/** Opens a file in the user's editor. As in git, the editor is a shell command and may have flags. */
async function editFile(
  file: string,
  { cwd, env, signal }: Place & { readonly signal: AbortSignal },
  { input, output }: TerminalStreams,
): Promise<void> {
  const editor = [env.VISUAL, env.EDITOR].find(Boolean) ?? (IS_WINDOWS ? 'notepad' : 'vi');
  // The path travels in a variable, so that the shell never reads it as code.
  const line = IS_WINDOWS ? `${editor} "%CLI_ROUTER_FILE%"` : `${editor} "$CLI_ROUTER_FILE"`;
  // Not through the engine, whose processes are cut off from the terminal.
  const child = spawn(line, {
    shell: true,
    cwd,
    env: { ...env, CLI_ROUTER_FILE: file },
    stdio: [input, output, output],
    signal,
  });
  const [code, killedBy] = (await once(child, 'exit')) as [number | null, string | null];
  if (code === 0) return;
  throw new RouterError(
    'usage',
    `The editor '${editor}' ended with ${killedBy ?? `exit ${code ?? 1}`}. Set $EDITOR to choose another.`,
  );
}
