import path from 'node:path';
import { displayPath, formatUsage, plainText } from '@cli-router/core';
import { readArtifact, type Receipt, type ReceiptStage } from '@cli-router/workflow';
import type { Context } from '../context.js';
import { printError, printLines, type StreamName } from './print.js';

const PREVIEW_LINES = 12;
const PREVIEW_CHARACTERS = 900;

/** The lines that the Python release printed after a run, and then our own additions. */
export function printSummary(receipt: Receipt, { here, loaded }: Context, to: StreamName): void {
  const dir = receipt.run_dir ?? '';
  const usage = formatUsage(receipt.usage);
  const lines = [
    `run_dir: ${path.isAbsolute(loaded?.defaults.runDir ?? '') ? dir : displayPath(dir, here.cwd)}`,
    receipt.plan_path === null ? [] : `plan_path: ${receipt.plan_path}`,
    receipt.stages.flatMap((attempt) => [
      `${attempt.stage_id} (${attempt.tool}): exit ${attempt.exit_code}`,
      ...preview(attempt, dir).map((line) => line && `  ${line}`),
    ]),
    usage ? `usage: ${usage}` : [],
    receipt.branch === null ? [] : `branch: ${receipt.branch}`,
    `exit_code: ${receipt.exit_code}`,
  ];
  printLines(lines.flat(), to);
  if (receipt.error === null) return;
  if (receipt.status === 'paused') {
    printLines([receipt.error], 'stderr');
    return;
  }
  printError(receipt.error);
  if (receipt.workflow !== null && !receipt.error.includes('cli-router resume')) {
    printLines([`To go on from here: cli-router resume ${receipt.run_id ?? ''}`], 'stderr');
  }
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
