import fs from 'node:fs';
import type { GraphNode } from '@cli-router/core/internal';
import type { ApprovalRequest } from '../options/host.js';
import { progressOf, roundOf, type RunState } from '../state/run-state.js';
import type { StageUses } from './context.js';
import { editFile } from './editor.js';
import { answerFile, planWriter } from '../prompt/inputs.js';

type ApprovalContext = StageUses<
  | 'host'
  | 'settings'
  | 'signal'
  | 'questions'
  | 'journal'
  | 'folder'
  | 'secrets'
  | 'graph'
  | 'planFile'
  | 'workspaces'
>;

export async function isApproved(context: ApprovalContext, node: GraphNode): Promise<boolean> {
  if (!node.stage.approve) return true;
  const { journal, host, signal, secrets } = context;
  const writer = planWriter(context, node);
  const planFile = context.workspaces.locate(writer?.stage.outputFile ?? context.planFile);
  const readPlan = (): string | undefined =>
    isPlanOf(journal.state, planFile, writer)
      ? secrets.redact(fs.readFileSync(planFile, 'utf8'))
      : undefined;

  if (progressOf(journal.state, node).approval !== 'given' && !context.settings.approveAll) {
    const request: ApprovalRequest = {
      stageId: node.stage.id,
      planFile,
      readPlan,
      editPlan: (terminal) => editFile(planFile, { ...host, signal }, terminal),
      signal,
    };
    const given = await context.workspaces.whileAway(() =>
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
  const written = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (written === undefined) return false;
  return !!writer || state.command === 'implement' || written >= Date.parse(state.started_at);
}

/** What the user approved is the edited plan, so `{previous_output}` must not bring back the old one. */
function adoptEdits(
  context: StageUses<'journal' | 'folder'>,
  writer: GraphNode,
  plan: string | undefined,
): void {
  const answer = answerFile(context, writer);
  if (plan === undefined || answer === undefined || plan === fs.readFileSync(answer, 'utf8'))
    return;
  const revised = context.folder.name([writer.stage.id], '.approved.md');
  context.folder.write(revised, plan);
  context.journal.record({ type: 'plan_revised', key: writer.key, revised });
}
