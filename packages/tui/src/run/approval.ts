import { messageOf } from '@cli-router/core/internal';
import type { ApprovalRequest } from '@cli-router/workflow/internal';
import type { Session } from '../session.js';
import { fit, wrap } from '../text/layout.js';
import { paint } from '../text/style.js';
import { Done } from '../ui/screen.js';
import { pager } from '../widgets/pager.js';

/** Shows the plan, and asks whether to go on. Enter means nothing, as it may have been typed ahead. */
export async function askApproval(session: Session, request: ApprovalRequest): Promise<boolean> {
  const { ui, terminal } = session;
  const { stageId, planFile, signal } = request;
  const name = session.shorten(planFile);
  for (;;) {
    const plan = request.readPlan() ?? `There is no ${name} yet.`;
    const answer = await ui.show({
      ...pager({
        title: ['Running workflow', 'Approval'],
        head: (width) => [
          paint('warning', fit(`Go on to ${stageId}, with this plan in ${name}?`, width)),
          '',
        ],
        lines: (width) => wrap(plan.trimEnd(), width),
        actions: {
          approve: { keys: ['y'], hint: 'go on', help: 'Approve, and run the stage' },
          edit: {
            keys: ['e'],
            hint: 'edit the plan',
            help: 'Edit the plan in $VISUAL or $EDITOR',
          },
          stop: {
            keys: ['n', 'escape'],
            hint: 'stop',
            help: 'Pause the run, as does Esc; Runs can resume it',
          },
        },
      }),
      modal: true,
      until: () => (signal.aborted ? new Done('stop' as const) : undefined),
    });
    if (answer !== 'edit') return answer === 'approve';
    await terminal
      .lend(request.editPlan)
      .catch((error: unknown) => ui.notify('bad', messageOf(error)));
  }
}
