import {
  awaitBacklog,
  isLive,
  readBacklog,
  requestOfTask,
  stopBacklog,
  taskRuns,
  type Backlog,
  type RunWork,
  type Work,
} from '@cli-router/backlog/internal';
import { RouterError } from '@cli-router/core/internal';
import { awaitLeftovers } from '@cli-router/engine/internal';
import { awaitJob, stopJob } from '@cli-router/store/internal';
import { readRunState, readSavedRun } from '@cli-router/workflow/internal';

export interface StopOptions {
  /** Lets a backlog's running tasks finish. A run is one task, and so is left to its end. */
  readonly afterTask?: boolean | undefined;
}

/**
 * Ends a run or a backlog as Ctrl+C would, and resolves once its agents are gone; those of a
 * router that was killed too. A task's run stops until its backlog's next start. The result says whether it was live.
 */
export async function stopWork(work: Work, { afterTask }: StopOptions = {}): Promise<boolean> {
  if (work.kind === 'run' && work.task && !afterTask && (await stopTask(work.task))) return true;
  const wasLive = isLive(work);
  if (work.kind === 'backlog') await stopBacklog(work, { afterTask });
  else await stopRun(work, afterTask);

  const runs = work.kind === 'run' ? [work] : taskRuns(readBacklog(work)).map(({ run }) => run);
  for (const run of runs) {
    const supervisor = run && readSavedRun(run.dir)?.progress?.supervisor;
    // The run may have been resumed since, and those agents are not left over.
    if (run && supervisor !== undefined && !isLive(run)) await awaitLeftovers(supervisor);
  }
  return wasLive;
}

/** The backlog is asked, since it would only resume a run that stopped under it. `false` if the task is not running. */
async function stopTask({ id, backlog }: NonNullable<RunWork['task']>): Promise<boolean> {
  const isRunning = ({ live, state }: Backlog): boolean =>
    live && state.tasks.get(id)?.progress === 'running';
  if (!isRunning(readBacklog(backlog))) return false;
  await requestOfTask(backlog, { type: 'task_stopped', task: id });
  await awaitBacklog(backlog, (now) => !isRunning(now));
  return true;
}

async function stopRun(run: RunWork, afterTask = false): Promise<void> {
  if (isLive(run) && !readRunState(run.dir) && readSavedRun(run.dir)) {
    const message = `Run ${run.id} was started by an older release. Press Ctrl+C where it runs.`;
    throw new RouterError('busy', message);
  }
  await (afterTask ? awaitJob(run.dir) : stopJob(run.dir));
}
