import yargs from 'yargs';
import type { Outcome } from '../context.js';
import { printLines } from '../output/print.js';

/** It reads no config: shells run it at start-up, in whatever folder they open. */
export async function completion(): Promise<Outcome> {
  let script = '';
  await yargs()
    .scriptName('cli-router')
    .completion()
    .parseAsync(['completion'], {}, (_error, _parsed, output) => {
      script = output;
    });
  return { receipt: { script }, print: () => printLines([script]) };
}
