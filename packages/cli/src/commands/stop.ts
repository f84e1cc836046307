import { findWork, isLive, stopWork } from '@cli-router/background/internal';
import { workName } from '@cli-router/core/internal';
import { identityOf, scopeOf } from '../background/scope.js';
import type { Context, Outcome } from '../context.js';
import type { STOP_OPTIONS } from '../declarations/options.js';
import { printLines } from '../output/print.js';

export async function stop(context: Context<typeof STOP_OPTIONS>): Promise<Outcome> {
  const { 'after-task': afterTask, quiet } = context.options;
  const work = findWork(await scopeOf(context), context.operands[0]);
  const task = work.kind === 'run' ? work.task : undefined;
  const name = task ? `task ${task.id}` : workName(work);
  if (isLive(work) && !quiet) {
    printLines([`stopping ${name}${afterTask ? ' once its running tasks finish' : ''}`], 'stderr');
  }
  const stopped = await stopWork(work, { afterTask });
  const next =
    task && stopped && !afterTask ? ", and keeps its work for the backlog's next start" : '';
  return {
    receipt: { ...identityOf(work), stopped, ...(task && { task_id: task.id }) },
    lines: [`${name} ${stopped ? 'has stopped' : 'was not running'}${next}`],
  };
}
