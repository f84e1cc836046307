import { didYouMean, RouterError, type Config, type Place } from '@cli-router/core/internal';
import { createRedaction } from '@cli-router/workflow/internal';
import { findBacklog, listBacklogs, readBacklog, type Backlog } from '../records/catalog.js';
import { requestOfTask } from '../records/inbox.js';
import { slugOf } from '../tasks/ids.js';

export interface AnswerOptions extends Place {
  readonly config: Config;
  readonly task: string;
  readonly text: string;
  /** A backlog's id or task file, for when two have a question from a task of this id. */
  readonly backlog?: string | undefined;
}

/**
 * Gives a task the answer that it waits for, and so makes it pending. A live backlog takes it up by itself.
 * @throws {RouterError} if no such task has asked a question.
 */
export async function answerTask(
  options: AnswerOptions,
): Promise<{ backlog: Backlog; task: string }> {
  const { backlog, task } = findAsker(options);
  const text = createRedaction(options.config, options.env)(options.text);
  await requestOfTask(backlog, { type: 'task_answered', task, text });
  return { backlog: readBacklog(backlog), task };
}

function findAsker(options: AnswerOptions): { backlog: Backlog; task: string } {
  const backlogs =
    options.backlog === undefined
      ? listBacklogs(options)
      : [findBacklog(options, options.backlog) ?? []].flat();
  const all = backlogs.flatMap((backlog) =>
    [...backlog.state.tasks].map(([task, { progress }]) => ({
      backlog,
      task,
      isAsking: progress === 'needs_answer',
    })),
  );
  const exact = all.filter(({ task }) => task === options.task);
  const named =
    exact.length > 0 ? exact : all.filter(({ task }) => slugOf(task) === slugOf(options.task));
  const [asker, other] = named.filter(({ isAsking }) => isAsking);
  if (asker && other) {
    const both = `Task '${options.task}' has a question in both ${asker.backlog.id} and ${other.backlog.id}`;
    throw new RouterError('usage', `${both}. Name one with --backlog.`);
  }
  const found = asker ?? named[0];
  if (found) return found;
  const asking = all.filter(({ isAsking }) => isAsking).map(({ task }) => task);
  const hint =
    asking.length === 0
      ? ' No task has a question.'
      : didYouMean(options.task, asking) || ` These have a question: ${asking.join(', ')}.`;
  throw new RouterError('usage', `There is no task '${options.task}'.${hint}`);
}
