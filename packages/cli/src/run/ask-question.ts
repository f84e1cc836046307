import type { QuestionRequest } from '@cli-router/workflow/internal';
import { askLine } from '../output/ask.js';
import { printLines } from '../output/print.js';

/** Shows an agent's question at the terminal, and takes the answer. */
export function askQuestion({
  stageId,
  question,
  signal,
}: QuestionRequest): Promise<string | undefined> {
  printLines(['', `Stage '${stageId}' asks:`, '', question, ''], 'stderr');
  return askLine({
    message: 'Your answer (none pauses the run):',
    refuse: () => undefined,
    signal,
  });
}
