import type { Need } from '@cli-router/background/internal';
import { counted, oneLine, workName } from '@cli-router/core/internal';
import { answerTaskCommand, commandLine } from '@cli-router/report/internal';
import { describeNextStep } from '@cli-router/workflow/internal';
import { againCommand } from '../output/backlog-summary.js';

/** What needs the user, and under it the command to type. */
export function needLines(need: Need, cwd: string): string[] {
  const [words, command] = adviceOn(need, cwd);
  return [`  ${oneLine(`${workName(need)}: ${words}`, 300)}`, `    ${command}`];
}

function adviceOn({ id, next_step, tasks, text, origin }: Need, cwd: string): [string, string] {
  if (origin === null) {
    const step = next_step === 'retry' ? 'resume' : next_step;
    return [text ?? 'stopped', describeNextStep(step, id)];
  }
  const [[task = ''], some] = [tasks, counted(tasks.length, 'task')];
  switch (next_step) {
    case 'answer':
      return [`${task} asks: ${text ?? ''}`, commandLine(answerTaskCommand(task))];
    case 'merge':
      return [`${some} landed, and not merged`, `cli-router merge ${id}`];
    case 'retry':
      return [`${some} did not land (${tasks.join(', ')})`, againCommand(origin, cwd, '--retry')];
    default:
      return [`${some} still to do. ${text ?? ''}`, againCommand(origin, cwd)];
  }
}
