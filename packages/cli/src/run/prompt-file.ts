import { readText, resolvePath, RouterError, type Place } from '@cli-router/core/internal';
import type { Context } from '../context.js';
import type { PROMPT_FILE_OPTION } from '../declarations/options.js';

const MAX_BYTES = 32 * 1024 * 1024;

/** The prompt that was typed or is in `--prompt-file`; `undefined` if there is neither. */
export async function givenPrompt(
  { options, here }: Context<typeof PROMPT_FILE_OPTION>,
  typed: string | undefined,
): Promise<string | undefined> {
  const file = options['prompt-file'];
  if (file === undefined) return typed;
  if (typed === undefined) return readPromptFile(file, here);
  throw new RouterError('usage', 'Give a prompt or --prompt-file, not both.');
}

export async function requirePrompt(
  context: Context<typeof PROMPT_FILE_OPTION>,
  typed: string | undefined,
  example: string,
  noun = 'prompt',
): Promise<string> {
  const prompt = await givenPrompt(context, typed);
  if (prompt?.trim()) return prompt;
  const { command } = context;
  throw new RouterError(
    'usage',
    `'${command}' needs a ${noun}, such as: cli-router ${command} "${example}"`,
  );
}

async function readPromptFile(target: string, place: Place): Promise<string> {
  const name = target === '-' ? 'stdin' : target;
  const refusal = (reason: string): RouterError =>
    new RouterError('usage', `The prompt in ${name} ${reason}.`);
  const source = target === '-' ? process.stdin : resolvePath(target, place);
  const prompt = await readText(source, { maxBytes: MAX_BYTES, refusal });
  if (prompt.trim() === '') throw refusal('is empty');
  return prompt.replaceAll('\r\n', '\n');
}
