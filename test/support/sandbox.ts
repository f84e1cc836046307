// The system's sandbox, for the tests that need a real one.
import { findSandbox } from '@cli-router/engine';
import { describe } from '@jest/globals';

const found = await findSandbox({ cwd: '/', env: { PATH: process.env.PATH } });

if ('cause' in found) {
  if (process.env.REQUIRE_SANDBOX)
    throw new Error(`No sandbox works: ${found.cause}. ${found.fix}`);
  process.stderr.write(`SKIPPED: the tests of the sandbox, as ${found.cause}. ${found.fix}\n`);
}

export const sandbox = 'cause' in found ? undefined : found;
export const describeConfined = sandbox ? describe : describe.skip;
/** Seatbelt has no mounts and no namespace of processes. */
export const describeInBubblewrap = sandbox?.name === 'bubblewrap' ? describe : describe.skip;
