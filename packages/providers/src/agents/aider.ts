import type { ReportedError } from '@cli-router/core/internal';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import type { Provider } from '../provider.js';

const HEADLESS = [
  ...['--yes-always', '--no-auto-commits', '--no-dirty-commits', '--no-gitignore'],
  ...['--no-pretty', '--no-stream', '--no-check-update', '--no-analytics', '--no-detect-urls'],
  ...['--no-show-model-warnings', '--no-show-release-notes'],
];

/** Aider prints this after each reply of the model. */
const REPLIED = /^Tokens: .* sent, .* received\./gm;
/** A long message is wrapped over several lines. */
const MODEL_ERROR = /^litellm\.\w+:.*(?:\r?\n(?!litellm\.|Retrying in ).+)*/gm;
const GAVE_UP = /^(?:Only \d+ reflections allowed, stopping|Model \S+ has hit a token limit).*/m;

export const aider: Provider = {
  name: 'aider',
  title: 'Aider',
  programs: ['aider'],
  install: 'see https://aider.chat/docs/install.html',
  untested: true,
  readOnlyUnmeasured: true,
  supports: { readOnly: false, cost: false },
  models: [],
  efforts: ['low', 'medium', 'high'],
  syntax: { model: { names: ['--model'] }, effort: { names: ['--reasoning-effort'] } },
  apiKeyVariables: [],
  launch: ({ prompt, access, model, effort, extraArgs, scratchPath }) => {
    const file = scratchPath('prompt.txt');
    return {
      args: [
        ...['--message-file', file, ...HEADLESS],
        // Aider would leave both in the repository.
        ...['--chat-history-file', scratchPath('chat.md')],
        ...['--input-history-file', scratchPath('input.txt')],
        ...(access === 'edit' ? [] : ['--chat-mode', 'ask', '--dry-run']),
        ...option('--model', model),
        ...option('--reasoning-effort', effort),
        ...extraArgs,
      ],
      // Aider gives a message that starts with `!` to the shell.
      files: { [file]: /^\s*!/.test(prompt) ? `Request:\n${prompt}` : prompt },
    };
  },
  dialect: { readEvent: () => [], finalError, errorStream: 'stdout' },
};

/** For a command that the user wrote, which need not ask the model anything. */
export const handWrittenAider: Provider = {
  ...aider,
  dialect: { ...aider.dialect, finalError: statedError },
};

function finalError(output: FinalOutput): ReportedError | undefined {
  const hasReplied = output.exitCode !== 0 || output.stdout.search(REPLIED) !== -1;
  const silence = { message: 'The model never replied', kind: 'command_failed' } as const;
  return statedError(output) ?? (hasReplied ? undefined : silence);
}

/** Aider prints a model's error and exits 0, so what counts is the text after the last reply. */
function statedError({ exitCode, stdout, error }: FinalOutput): ReportedError | undefined {
  if (exitCode !== 0) return error;
  const rest = stdout.slice([...stdout.matchAll(REPLIED)].at(-1)?.index);
  const failed = rest.match(MODEL_ERROR)?.at(-1);
  if (failed !== undefined) return unwrapError(failed.replace(/\s+/g, ' '));
  const message = GAVE_UP.exec(rest)?.[0];
  return message === undefined ? undefined : { message, kind: 'command_failed' };
}
