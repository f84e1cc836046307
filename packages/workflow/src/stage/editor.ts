import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { RouterError, type Place } from '@cli-router/core/internal';
import type { TerminalStreams } from '../options/host.js';

const IS_WINDOWS = process.platform === 'win32';

/** Opens a file in the user's editor. As in git, the editor is a shell command and may have flags. */
export async function editFile(
  file: string,
  { cwd, env, signal }: Place & { readonly signal: AbortSignal },
  { input, output }: TerminalStreams,
): Promise<void> {
  const editor = [env.VISUAL, env.EDITOR].find(Boolean) ?? (IS_WINDOWS ? 'notepad' : 'vi');
  // The path travels in a variable, so that the shell never reads it as code.
  const line = IS_WINDOWS ? `${editor} "%CLI_ROUTER_FILE%"` : `${editor} "$CLI_ROUTER_FILE"`;
  // Not through the engine, whose processes are cut off from the terminal.
  const child = spawn(line, {
    shell: true,
    cwd,
    env: { ...env, CLI_ROUTER_FILE: file },
    stdio: [input, output, output],
    signal,
  });
  const [code, killedBy] = (await once(child, 'exit')) as [number | null, string | null];
  if (code === 0) return;
  throw new RouterError(
    'usage',
    `The editor '${editor}' ended with ${killedBy ?? `exit ${code ?? 1}`}. Set $EDITOR to choose another.`,
  );
}
