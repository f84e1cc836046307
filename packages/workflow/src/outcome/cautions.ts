import type { AttemptRecord, Caution } from '@cli-router/store/internal';
import { commandChecks } from '../checks/inspect.js';
import type { Uses } from '../context/context.js';
import { isReviewer } from '../prepare/guards.js';
import { passedAttempt } from '../state/run-state.js';
import { fileCautions } from '../verify/judge-evidence.js';
import { mayChangeOf } from '../verify/run-verifier.js';
import { sortChange } from '../verify/sort-change.js';
import type { ChangeContext, RunChange } from './run-change.js';

/** What in a change may have made the checks easier to pass, where no evidence says so. */
export async function changeCautions(
  { graph, host, workspaces }: ChangeContext & Uses<'host'>,
  change: RunChange | undefined,
): Promise<Caution[]> {
  if (!change) return [];
  const stages = graph.nodes.map(({ stage }) => stage);
  const sorted = await sortChange(change.git, change, {
    commands: commandChecks(stages).map(({ command }) => command),
    prefix: workspaces.main.repository?.prefix ?? '',
    mayChange: mayChangeOf(stages, host.config),
  });
  return fileCautions(sorted);
}

/** What the attempts say about who judged the work, and what it cost. */
export function attemptCautions({
  journal,
  graph,
  routes,
}: Uses<'journal' | 'graph' | 'routes'>): Caution[] {
  const { attempts } = journal.state;
  const providers = new Map(routes.all().map(({ name, provider }) => [name, provider?.name]));
  const maker = ({ tool }: AttemptRecord): string => providers.get(tool) ?? tool;
  const reviews = graph.nodes
    .filter(({ stage }) => isReviewer(stage))
    .flatMap((node) => passedAttempt(journal.state, node) ?? []);
  const coders = attempts.filter(
    ({ access, artifacts, stage_id }) =>
      access === 'edit' &&
      artifacts.extracted &&
      !reviews.some((review) => review.stage_id === stage_id),
  );
  const own = reviews.find((review) => coders.some((coder) => maker(coder) === maker(review)));
  const unpriced = attempts.filter(
    ({ skipped, failure_kind, usage }) =>
      !skipped && failure_kind !== 'command_not_found' && usage.cost_usd === null,
  );
  const tools = [...new Set(unpriced.map(({ tool }) => tool))].join(', ');
  const cautions = [...(journal.state.raised ?? [])];
  if (own) cautions.push({ code: 'self_review', message: `${maker(own)} reviewed its own work.` });
  if (tools)
    cautions.push({
      code: 'cost_unknown',
      message: `No cost was reported for attempts on ${tools}, so the total is a floor.`,
    });
  return cautions;
}
