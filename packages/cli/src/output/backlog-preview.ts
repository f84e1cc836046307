import { TASK_STATES, type BacklogPreview, type TaskPreview } from '@cli-router/backlog/internal';
import { counted, oneLine, routeName } from '@cli-router/core/internal';
import { describeCommands } from '@cli-router/workflow/internal';
import { printLines } from './print.js';

/** Each task that is not closed, with its id to type and its routes. */
export function printPreview(preview: BacklogPreview): void {
  const { tasks, backlog_id } = preview;
  const counts = TASK_STATES.flatMap((state) => {
    const { length } = tasks.filter((task) => task.state === state);
    return length > 0 ? `${length} ${state}` : [];
  });
  printLines([
    ...tasks
      .filter(({ state }) => !['done', 'merged', 'skipped', 'dropped'].includes(state))
      .flatMap(taskLines),
    `${[counted(tasks.length, 'task'), counts.join(', ')].filter(Boolean).join(': ')}.`,
    ...(tasks.some(({ state }) => state === 'pending') ? describeCommands(preview) : []),
    ...(backlog_id === null ? [] : [`This would continue the backlog ${backlog_id}.`]),
  ]);
}

function taskLines({ id, title, state, routes, waits_for }: TaskPreview): string[] {
  const stages = routes.map(({ stage_id, fallbacks, ...route }) => {
    const others =
      fallbacks.length > 0 ? ` (else ${fallbacks.map((other) => other.tool).join(', ')})` : '';
    return `${stage_id}: ${routeName(route)}${others}`;
  });
  const notes = [
    state !== 'pending' && state,
    waits_for.length > 0 && `after ${waits_for.join(', ')}`,
    ...stages,
  ];
  return [`${id}  ${title}`, `    ${oneLine(notes.filter(Boolean).join('; '), 400)}`];
}
