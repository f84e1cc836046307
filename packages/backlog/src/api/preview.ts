import { findWorkflow, type Config, type Place } from '@cli-router/core/internal';
import {
  findProjectCommands,
  Secrets,
  withCommands,
  type RoutePreview,
  type RunCommands,
} from '@cli-router/workflow/internal';
import { backlogConfig } from '../prepare/config.js';
import type { BacklogOptions } from '../prepare/options.js';
import { prepareBacklog } from '../prepare/prepare.js';
import { nextStep } from '../queue/next-step.js';
import { taskFileOf } from '../records/catalog.js';
import { receiptTask, type ReceiptTask } from '../records/receipt.js';
import { applyEntry } from '../state/fold.js';
import type { BacklogState } from '../state/state.js';
import { standingsOf } from '../state/task-states.js';

export interface TaskPreview extends ReceiptTask {
  readonly workflow: string | null;
  /** Those of its stages. A task that would not start has none. */
  readonly routes: readonly RoutePreview[];
}

export interface BacklogPreview extends RunCommands {
  /** The backlog that this would continue. */
  readonly backlog_id: string | null;
  readonly task_file: string | null;
  readonly tasks: readonly TaskPreview[];
  readonly warnings: readonly string[];
}

/** Resolves a backlog exactly as `startBacklog` would, and starts and writes nothing. */
export async function previewBacklog(options: BacklogOptions): Promise<BacklogPreview> {
  const { state, top, earlier, workflows, commands, warnings } = await prepareBacklog(options);
  chooseWithinLimit(state);
  const tasks = [...standingsOf(state).values()].map((standing) => {
    const plan = standing.state === 'pending' ? workflows.planOf(standing.record.head) : undefined;
    return {
      workflow: plan?.workflow ?? null,
      routes: plan?.routes ?? [],
      ...receiptTask(standing, { top, live: false }),
    };
  });
  return {
    backlog_id: earlier?.id ?? null,
    task_file: taskFileOf({ top, state }) ?? null,
    ...commands,
    tasks,
    warnings,
  };
}

/** The setup and the checks that a backlog here would use with its default workflow. */
export function backlogCommands(place: Place & { readonly config: Config }): RunCommands {
  const config = backlogConfig(place);
  const request = { ...place, config, projectChecks: findProjectCommands(place.cwd).checks };
  const { commands } = withCommands(findWorkflow(config, 'default'), { command: 'run' }, request);
  return new Secrets(config, place.env).redactAll(commands);
}

/** Asks the queue which tasks it would start, if each of them landed. */
function chooseWithinLimit({ session, ...rest }: BacklogState): void {
  if (session?.limits.limit === undefined) return;
  const ahead = { ...structuredClone(rest), session };
  const next = (): ReturnType<typeof nextStep> => nextStep(ahead, session, { now: 0, spent: -1 });
  for (let step = next(); step.type === 'start'; step = next()) {
    applyEntry(ahead, { type: 'task_started', task: step.task, base: '', worktree: '', time: '' });
    applyEntry(ahead, { type: 'task_ended', task: step.task, state: 'landed', time: '' });
  }
}
