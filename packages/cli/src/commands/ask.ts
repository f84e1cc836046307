import fs from 'node:fs';
import { ask as askAgent } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { ASK_FLAGS } from '../declarations/options.js';
import { printLines } from '../output/print.js';
import { printWhyItStopped } from '../output/summary.js';
import { requirePrompt } from '../run/prompt-file.js';
import { runInTerminal, runSettings } from '../run/run-in-terminal.js';

export async function ask(context: Context<typeof ASK_FLAGS>): Promise<Outcome> {
  const prompt = await requirePrompt(context, context.operands[0], 'Why does the build fail?');
  const request = { ...runSettings(context.options), prompt };
  return runInTerminal(
    context,
    (host) => askAgent({ ...host, ...request }),
    (receipt) => {
      // The receipt has only the start of a long answer.
      const file = receipt.exit_code === 0 ? receipt.stages.at(-1)?.artifacts.extracted : undefined;
      if (file !== undefined) printLines([fs.readFileSync(file, 'utf8').trimEnd()]);
      printWhyItStopped(receipt);
    },
  );
}
