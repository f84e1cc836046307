// The lines that the Python release printed after a run, which scripts read, and then our own.
import { formatUsage, plainText } from '@cli-router/core/internal';
import { readArtifact, type Receipt, type ReceiptStage } from '@cli-router/workflow/internal';

const PREVIEW_LINES = 12;
const PREVIEW_CHARACTERS = 900;

export interface RunLinesOptions {
  /** The run folder, as it is to be shown. */
  readonly dir: string;
  /** Whether each attempt is followed by the start of its answer. */
  readonly previews: boolean;
  /** Whether a cost that is only a floor says so. */
  readonly marksFloor: boolean;
}

export function runLines(
  receipt: Receipt,
  { dir, previews, marksFloor }: RunLinesOptions,
): string[] {
  const usage = marksFloor ? usageText(receipt) : formatUsage(receipt.usage);
  return [
    `run_dir: ${dir}`,
    receipt.plan_path === null ? [] : `plan_path: ${receipt.plan_path}`,
    receipt.stages.flatMap((attempt) => [
      `${attempt.stage_id} (${attempt.tool}): exit ${attempt.exit_code}${attempt.race ? `, race ${attempt.race}` : ''}`,
      ...(previews ? preview(attempt, receipt.run_dir ?? '') : []).map(
        (line) => line && `  ${line}`,
      ),
    ]),
    usage ? `usage: ${usage}` : [],
    receipt.branch === null ? [] : `branch: ${receipt.branch}`,
    `exit_code: ${receipt.exit_code}`,
  ].flat();
}

export function usageText({ usage, cautions }: Pick<Receipt, 'usage' | 'cautions'>): string {
  const isFloor = usage.cost_usd !== null && cautions.some(({ code }) => code === 'cost_unknown');
  return formatUsage(usage) + (isFloor ? ' or more' : '');
}

function preview({ artifacts, error }: ReceiptStage, dir: string): string[] {
  const answer = artifacts.extracted
    ? readArtifact({ dir }, artifacts.extracted, PREVIEW_CHARACTERS * 8)
    : '';
  const text = plainText([error, answer].filter(Boolean).join('\n')).trim();
  const lines = Array.from(text)
    .slice(0, PREVIEW_CHARACTERS)
    .join('')
    .split('\n')
    .slice(0, PREVIEW_LINES);
  if (text === '') return [];
  return lines.join('\n') === text ? lines : [...lines, '...'];
}
