import { previewBacklog, readTaskText, type TaskInput } from '@cli-router/backlog/internal';
import { resolvePath, TASK_FILE_OPTIONS } from '@cli-router/core/internal';
import { optionsOf } from '../args/option.js';
import type { Context, Outcome } from '../context.js';
import type { BACKLOG_FLAGS } from '../declarations/backlog.js';
import { printPreview } from '../output/backlog-preview.js';
import { backlogRequest, runOrDetach } from '../run/backlog-in-terminal.js';

export async function backlog(context: Context<typeof BACKLOG_FLAGS>): Promise<Outcome> {
  const {
    options,
    operands: [file = ''],
  } = context;
  const tasks: TaskInput =
    file === '-'
      ? { text: await readTaskText(process.stdin, 'stdin') }
      : { file: resolvePath(file, context.here) };
  const request = {
    ...(await backlogRequest(context, tasks)),
    ...optionsOf(TASK_FILE_OPTIONS, options),
  };
  if (!options['dry-run']) return runOrDetach(context, request);

  const preview = await previewBacklog(request);
  context.report(preview.warnings);
  return { receipt: { ...preview }, print: () => printPreview(preview) };
}
