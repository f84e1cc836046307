import { consultManual } from '../args/manual.js';
import type { Outcome } from '../context.js';
import { printLines } from '../output/print.js';

/** It reads no config: shells run it at start-up, in whatever folder they open. */
export async function completion(): Promise<Outcome> {
  const script = await consultManual(['completion'], 80);
  return { receipt: { script }, print: () => printLines([script]) };
}
