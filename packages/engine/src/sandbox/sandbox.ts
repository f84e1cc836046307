import { bubblewrapArguments } from './bubblewrap.js';
import { resolveRules, type SandboxPolicy } from './policy.js';
import { seatbeltProfile } from './seatbelt.js';

export type SandboxName = 'bubblewrap' | 'seatbelt';

/** A way to confine processes, which `findSandbox` has seen to work here. */
export interface Sandbox {
  readonly name: SandboxName;
  /** The absolute path of `bwrap` or `sandbox-exec`. */
  readonly program: string;
  /** A confined process can set up a sandbox of its own. */
  readonly canNest: boolean;
}

export interface Confinement {
  readonly sandbox: Sandbox;
  readonly policy: SandboxPolicy;
}

/** The command that runs `command` under a policy. */
export function confinedCommand(
  { sandbox, policy }: Confinement,
  command: readonly string[],
  cwd: string,
): string[] {
  const rules = resolveRules(policy.rules);
  const nestsAsRoot = Boolean(policy.nests) && process.getuid?.() === 0;
  const args =
    sandbox.name === 'bubblewrap'
      ? bubblewrapArguments(rules, { cwd, nestsAsRoot })
      : ['-p', seatbeltProfile(rules), '--'];
  return [sandbox.program, ...args, ...command];
}

/** What the sandbox said, if the start of a process's output shows that it never got as far as the command. */
export function startFailureIn(output: string): string | undefined {
  return /^(?:bwrap|sandbox-exec): .*/.exec(output)?.[0];
}
