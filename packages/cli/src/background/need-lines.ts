import type { Need } from '@cli-router/background';
import { displayPath, oneLine } from '@cli-router/core';
import { counted } from '@cli-router/core/internal';
import { commandLine } from '@cli-router/report/internal';
import { nextCommand } from '../output/outcome.js';

const ANSWER = 'YOUR ANSWER';

/** What needs the user, and under it the command to type. */
export function needLines(need: Need, cwd: string): string[] {
  const { kind, id, next_step, text } = need;
  const lines = (words: string, next: string): string[] => [
    `  ${oneLine(`${kind} ${id}: ${words}`, 300)}`,
    `    ${next}`,
  ];
  if (kind === 'run' && next_step !== 'retry')
    return lines(text ?? 'stopped', nextCommand({ next_step, run_id: id }) ?? '');
  const [words, args] = ofBacklog(need, cwd);
  return lines(words, commandLine(['cli-router', ...args]));
}

type Advice = readonly [words: string, args: readonly string[]];

function ofBacklog({ id, next_step, tasks, text, task_file }: Need, cwd: string): Advice {
  const [task = ''] = tasks;
  const some = counted(tasks.length, 'task');
  // Tasks that came from stdin or the server have no file to name again.
  const again = (...flags: string[]): string[] =>
    task_file === null ? ['report', id] : ['backlog', displayPath(task_file, cwd), ...flags];
  switch (next_step) {
    case 'answer':
      return [
        `${task} asks: ${text ?? ''}`,
        ['answer', ...(task.startsWith('-') ? ['--'] : []), task, ANSWER],
      ];
    case 'merge':
      return [`${some} landed, and not merged`, ['merge', id]];
    case 'retry':
      return [`${some} did not land (${tasks.join(', ')})`, again('--retry')];
    default:
      return [`${some} still to do${text === null ? '' : ` (${text})`}`, again()];
  }
}
