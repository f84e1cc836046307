import {
  openPullRequest,
  type MergeOptions,
  type PushedPullRequest,
} from '@cli-router/backlog/internal';
import { readReport, renderMarkdown } from '@cli-router/report/internal';
import type { Context, Outcome } from '../context.js';
import type { MERGE_OPTIONS } from '../declarations/options.js';
import { clashed } from '../output/files.js';
import { clashOutcome, commitLines } from '../output/merge.js';
import { printLines, printWarning } from '../output/print.js';

const HEADINGS: Readonly<Record<PushedPullRequest['result'], string>> = {
  opened: 'Opened a pull request',
  updated: 'Updated its pull request',
  unchanged: 'Its pull request is up to date',
  refused: 'Not pushed',
};

export async function mergePr(
  context: Context<typeof MERGE_OPTIONS>,
  options: MergeOptions,
): Promise<Outcome> {
  const { each, draft } = context.options;
  const result = await openPullRequest({
    ...options,
    each,
    draft,
    describe: async ({ id, tasks }) =>
      renderMarkdown(
        await readReport(options.config, options, { id, ...(tasks.length > 0 && { only: tasks }) }),
      ),
  });
  const receipt = { ...result, warnings: [...context.warnings, ...result.warnings] };
  if (result.clash)
    return clashOutcome(receipt, result.clash, 'the branch without what is left out');

  const refusals = result.pull_requests.flatMap(({ url, branch, refusal }) =>
    refusal === null ? [] : `${url ?? branch} was not pushed. ${refusal}`,
  );
  const failure = refusals.length > 0 ? clashed(receipt, refusals) : undefined;
  return {
    receipt: failure?.receipt ?? receipt,
    print: () => {
      result.warnings.forEach(printWarning);
      printLines(
        result.pull_requests.flatMap(({ result: what, url, branch, commits }) => [
          `${HEADINGS[what]}: ${url ?? branch}`,
          ...commitLines(commits),
        ]),
      );
      return failure?.print?.();
    },
  };
}
