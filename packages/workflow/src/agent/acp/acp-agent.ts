import type { Provider } from '@cli-router/providers/internal';
import type { Agent } from '../agent.js';
import { commandLineAgent } from '../command-line.js';
import { runProcess } from '../run-process.js';
import { withLaunch } from '../with-launch.js';

/** A program that speaks the Agent Client Protocol on its stdin and stdout. */
export function acpAgent(provider: Provider): Agent {
  return {
    async run(context, request) {
      // It brings the SDK, which a run without ACP should not pay for.
      const { Dialogue } = await import('./dialogue.js');
      return withLaunch(context, request, (launch) =>
        runProcess(context, request, launch, (options, onEnd) => {
          const { acp: turn, cwd } = launch;
          if (!turn) throw new TypeError(`${provider.name} has nothing to say over ACP`);
          const dialogue = new Dialogue({ ...options, provider, turn, cwd, onEnd });
          return {
            stdin: { data: dialogue.stdin },
            reader: dialogue,
            onStop: () => dialogue.stopListening(),
            ignoresExitCode: true,
          };
        }),
      );
    },
    // Its saved stdout is its whole side of the dialogue, which its provider's reader understands.
    reread: commandLineAgent.reread,
  };
}
