import { openPullRequest, type MergeOptions } from '@cli-router/backlog/internal';
import { summarise, readReport, renderMarkdown } from '@cli-router/report/internal';
import type { Context, Outcome } from '../context.js';
import { clashOutcome, commitLines } from '../output/merge.js';
import { printLines, printWarning } from '../output/print.js';

export async function mergePr(context: Context, options: MergeOptions): Promise<Outcome> {
  const { config, only } = options;
  const result = await openPullRequest({
    ...options,
    describe: async ({ id }) => {
      const report = await readReport(config, options, { id });
      const tasks = report.tasks.filter((task) => only?.includes(task.id) ?? true);
      return renderMarkdown(summarise({ ...report, tasks }));
    },
  });
  const { remote, branch, url, clash } = result;
  const receipt = { ...result, warnings: [...context.warnings, ...result.warnings] };
  if (clash) return clashOutcome(receipt, clash, 'the branch without what is left out');
  const lines = [
    `Pushed ${branch} to ${remote}:`,
    ...commitLines(result.commits),
    `${result.was_open ? 'Its pull request is open already' : 'Opened a pull request'}: ${url ?? ''}`,
  ];
  return {
    receipt,
    print: () => {
      result.warnings.forEach(printWarning);
      printLines(lines);
    },
  };
}
