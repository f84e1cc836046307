import { displayPath } from '@cli-router/core/internal';
import { turnSandboxOff } from '@cli-router/workflow/internal';
import type { Place } from '@cli-router/core/internal';
import { askYesOrNo } from '../output/ask.js';
import { printLines } from '../output/print.js';

/** Says why nothing can be confined, and asks whether to go on without a sandbox. */
export async function askUnconfined(refusal: string, place: Place): Promise<boolean> {
  printLines([...refusal.split('\n').slice(0, -1), ''], 'stderr');
  if (!(await askYesOrNo('Go on without a sandbox, and let agents do all that you can?')))
    return false;
  if (await askYesOrNo('Remember that in your own config?')) {
    const file = displayPath(await turnSandboxOff(place), place.cwd);
    printLines([`The sandbox's mode is now 'off' in ${file}.`], 'stderr');
  }
  return true;
}
