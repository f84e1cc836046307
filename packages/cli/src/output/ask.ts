// Questions at the terminal. They go to stderr, so that stdout holds only the result.
import { PassThrough } from 'node:stream';
import { isatty } from 'node:tty';
import { oneLine } from '@cli-router/core/internal';
import { confirm, input } from '@inquirer/prompts';
import { streamOf } from './print.js';

type PromptContext = NonNullable<Parameters<typeof input>[1]>;

export interface LineQuestion {
  readonly message: string;
  /** Returns why an answer will not do, if it will not. */
  readonly refuse?: (answer: string) => string | undefined;
  readonly signal?: AbortSignal | undefined;
}

const LONGEST_QUESTION = 200;

/** `undefined` at the end of input, on Ctrl+C, or once `signal` aborts. */
export function askLine({ message, refuse, signal }: LineQuestion): Promise<string | undefined> {
  const config: Parameters<typeof input>[0] = {
    message: oneLine(message, LONGEST_QUESTION),
    validate: (answer) => refuse?.(answer) ?? true,
    theme: { validationFailureMode: 'clear' },
  };
  return ask((context) => input(config, context), signal);
}

/** Only a typed yes is one. */
export async function askYesOrNo(message: string): Promise<boolean> {
  const config = { message: oneLine(message, LONGEST_QUESTION), default: false };
  return (await ask((context) => confirm(config, context))) ?? false;
}

async function ask<Answer>(
  prompt: (context: PromptContext) => Promise<Answer>,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  // Readline would throw stdin's errors, which only say that the terminal has hung up.
  const keys = Object.assign(new PassThrough(), {
    isTTY: true,
    setRawMode: (isRaw: boolean) => process.stdin.setRawMode(isRaw),
  });
  const end = (): unknown => keys.end();
  process.stdin.on('error', end).pipe(keys);
  try {
    return await prompt({ input: keys, output: streamOf('stderr'), ...(signal && { signal }) });
  } catch (error) {
    if (!(error instanceof Error) || !/^(Abort|Exit)PromptError$/.test(error.name)) throw error;
    // A prompt reads Ctrl+C as a key, so the terminal has sent no signal.
    if (error.message.endsWith('SIGINT')) process.emit('SIGINT', 'SIGINT');
    // A terminal that has hung up ends the input before its signal arrives.
    else if (!isatty(0)) process.emit('SIGHUP', 'SIGHUP');
    return undefined;
  } finally {
    process.stdin.off('error', end).unpipe(keys).pause();
  }
}
