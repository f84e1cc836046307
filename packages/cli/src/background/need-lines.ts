import type { Need } from '@cli-router/background';
import { displayPath, oneLine } from '@cli-router/core';
import { commandLine } from '@cli-router/report/internal';

const ANSWER = 'YOUR ANSWER';

/** What needs the user, and under it the command to type. */
export function needLines(need: Need, cwd: string): string[] {
  const [words, args] = need.kind === 'run' ? ofRun(need) : ofBacklog(need, cwd);
  return [
    `  ${oneLine(`${need.kind} ${need.id}: ${words}`, 300)}`,
    `    ${commandLine(['cli-router', ...args])}`,
  ];
}

type Advice = readonly [words: string, args: readonly string[]];

function ofRun({ id, next_step, text }: Need): Advice {
  if (next_step === 'approve')
    return [`'${text ?? ''}' awaits approval`, ['resume', id, '--approve']];
  if (next_step === 'answer') return [`asks: ${text ?? ''}`, ['resume', id, '--answer', ANSWER]];
  return [text ?? 'stopped', ['resume', id]];
}

function ofBacklog({ id, next_step, tasks, text, task_file }: Need, cwd: string): Advice {
  const [task = ''] = tasks;
  const some = tasks.length === 1 ? '1 task' : `${tasks.length} tasks`;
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
