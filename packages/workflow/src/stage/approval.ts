import fs from 'node:fs';
import type { GraphNode } from '@cli-router/core';
import type { ApprovalRequest } from '../options.js';
import type { Run } from '../run/run.js';
import { editFile } from './editor.js';
import { answerFile, planWriter } from './prompt.js';

export async function isApproved(run: Run, node: GraphNode): Promise<boolean> {
  if (!node.stage.approve) return true;
  const writer = planWriter(run, node);
  const planFile = run.sites.locate(writer?.stage.outputFile ?? run.planFile);
  const readPlan = (): string | undefined =>
    fs.existsSync(planFile) ? run.secrets.redact(fs.readFileSync(planFile, 'utf8')) : undefined;

  if (run.ledger.progress(node).approval !== 'given' && !run.settings.approveAll) {
    const { host, signal } = run;
    const request: ApprovalRequest = {
      stageId: node.stage.id,
      planFile,
      readPlan,
      editPlan: (terminal) => editFile(planFile, { ...host, signal }, terminal),
      signal,
    };
    const given = await run.approvals.run(() => !signal.aborted && host.onApproval?.(request));
    run.ledger.advance(node, { approval: given ? 'given' : 'awaited' });
    run.ledger.save();
    if (!given) return false;
  }
  if (writer && run.ledger.round(node) === 1) adoptEdits(run, writer, readPlan());
  return true;
}

/** What the user approved is the edited plan, so `{previous_output}` must not bring back the old one. */
function adoptEdits(run: Run, writer: GraphNode, plan: string | undefined): void {
  const answer = answerFile(run, writer);
  if (plan === undefined || answer === undefined || plan === fs.readFileSync(answer, 'utf8'))
    return;
  const revised = run.folder.name([writer.stage.id], '.approved.md');
  run.folder.write(revised, plan);
  run.ledger.advance(writer, { revised });
}
