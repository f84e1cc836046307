import yargs from 'yargs';
import { outputOf } from '../args/yargs-output.js';
import type { Outcome } from '../context.js';

/** This command reads no config: shells run it at start-up, in whatever folder they open. */
export async function completion(): Promise<Outcome> {
  const script = await outputOf(yargs().scriptName('cli-router').completion(), ['completion']);
  return { receipt: { script }, lines: [script] };
}
