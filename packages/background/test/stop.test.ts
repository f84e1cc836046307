import { findWork, stopWork } from '@cli-router/background';
import { expect, test } from '@jest/globals';
import { p, until } from '../../../test/support/project.js';
import {
  changed,
  night,
  prompts,
  run,
  start,
  states,
  waitFor,
} from '../../backlog/test/support/night.js';

test.each([
  ['its own id', () => 'one'],
  ["its run's id", ({ run_id }) => run_id],
])(
  'a task that is stopped by %s stays stopped until the next start, with its work',
  async (_, idOf) => {
    night([
      ['One', `test -e one && touch again || { touch one; ${waitFor('never')}; }`],
      ['Two', 'touch two'],
    ]);
    const { result, task } = await start();
    await until(() => prompts().length === 1);
    expect(await stopWork(findWork(await p.host(), idOf(task('one'))))).toBe(true);
    expect(states(await result)).toEqual({ one: 'pending', two: 'landed' });
    expect(changed((await run()).branch)).toEqual(['again', 'one', 'two']);
  },
);
