import { acceptTask, findDeliverer, type WorkOptions } from '@cli-router/backlog/internal';
import { oneLine } from '@cli-router/core/internal';
import { holdLines, readReport } from '@cli-router/report/internal';
import { agrees } from '../output/confirm.js';
import { withSignals } from './signals.js';

/** Shows each held task of the backlog that is about to be merged, and accepts those that the user wants. */
export async function askAboutHeld(options: WorkOptions): Promise<void> {
  const { kind, id } = findDeliverer(options);
  if (kind !== 'backlog') return;
  const { tasks } = await readReport(options.config, options, { id });
  for (const task of tasks.filter(({ state }) => state === 'held')) {
    const reasons = task.holds.map(({ message }) => oneLine(message, 400));
    const lines = [
      `Task ${task.id} is held: ${oneLine(task.title, 200)}`,
      ...reasons,
      ...holdLines(task),
    ];
    if (await agrees('Accept it?', lines))
      await withSignals((signal) => acceptTask({ ...options, backlog: id, task: task.id, signal }));
  }
}
