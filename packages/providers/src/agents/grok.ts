import type { ReportedError } from '@cli-router/core/internal';
import { PLAIN_ID } from '../conversation.js';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import { answer, failure, FINISHED, session, type Fact } from '../output/facts.js';
import { Json } from '../output/json.js';
import { messageUsage, readFinalResult, readMessageEvent } from '../output/message-events.js';
import type { Provider } from '../provider.js';

// Without --verbatim a long prompt is cut short.
const HEADLESS = ['--output-format', 'streaming-messages-json', '--verbatim'];

const ACCESS = {
  // Plan mode gives way to allow rules, including those it finds in Claude Code's settings.
  'read-only': ['--tools', 'read_file,grep,list_dir'],
  edit: ['--always-approve'],
};

/** Grok retries in silence, in two nested loops, and even one retry waits out any `Retry-After`. */
const FAIL_FAST = { GROK_MAX_RETRIES: '0', GROK_TURN_TRANSIENT_RETRY: '0' };

export const grok: Provider = {
  name: 'grok',
  title: 'Grok CLI',
  programs: ['grok'],
  install: 'npm install -g @xai-official/grok',
  supports: { readOnly: true, cost: true },
  countsTokens: true,
  maker: 'x-ai',
  models: ['grok-4.6', 'grok-4.5'],
  efforts: ['low', 'medium', 'high', 'xhigh'],
  syntax: {
    model: { names: ['--model', '-m'] },
    effort: { names: ['--reasoning-effort', '--effort'] },
  },
  apiKeyVariables: ['XAI_API_KEY'],
  listModels: {
    args: ['models'],
    read: ({ stdout }) => stdout.match(/(?<=^ +[*-] )\S+/gm) ?? [],
  },
  checkLogin: {
    args: ['models'],
    read: ({ stdout }) =>
      /^You are /m.test(stdout) ? !stdout.includes('You are not authenticated') : undefined,
  },
  conversations: {
    id: PLAIN_ID,
    accountVariables: ['GROK_HOME', 'GROK_XAI_API_BASE_URL'],
    inAnotherFolder: false,
    withAnotherModel: true,
    cumulative: [],
    notFound: /not found locally/,
  },
  launch: ({ prompt, access, model, effort, extraArgs, failFast, scratchPath, continues }) => {
    const promptFile = scratchPath('prompt.txt');
    return {
      args: [
        ...HEADLESS,
        ...ACCESS[access],
        ...option('--model', model),
        ...option('--reasoning-effort', effort),
        ...option('--resume', continues?.id),
        ...extraArgs,
        ...['--prompt-file', promptFile],
      ],
      env: failFast ? FAIL_FAST : {},
      files: { [promptFile]: prompt },
    };
  },
  launchProbe: ({ prompt, model, extraArgs, scratchPath }) => {
    const promptFile = scratchPath('prompt.txt');
    return {
      args: [
        ...[...HEADLESS, '--system-prompt-override', prompt],
        // An empty list of tools would mean all of them.
        ...['--tools', 'read_file', '--disallowed-tools', 'read_file,search_tool,use_tool'],
        ...option('--model', model),
        ...extraArgs,
        ...['--prompt-file', promptFile],
      ],
      env: FAIL_FAST,
      files: { [promptFile]: prompt },
    };
  },
  dialect: { readEvent, finalError },
};

function readEvent(event: Json): Fact[] {
  const type = event.text('type');
  if (type === 'result') return readFinalResult(event, messageUsage(event));
  if (type === 'error') {
    const error = unwrapError(event.text('message') ?? 'The turn failed');
    return [{ type: 'usage', usage: messageUsage(event) }, failure(error)];
  }
  return event.at('stopReason').exists ? readDocument(event) : readMessageEvent(event);
}

/** The single object of `--output-format json`. */
function readDocument(document: Json): Fact[] {
  const cancelled = document.text('stopReason')?.toLowerCase() === 'cancelled';
  return [
    session(document.text('sessionId')),
    { type: 'usage', usage: messageUsage(document) },
    cancelled ? failure({ message: 'cancelled' }) : answer(document.text('text')),
    FINISHED,
  ];
}

function finalError({ error }: FinalOutput): ReportedError | undefined {
  if (!error) return undefined;
  if (error.message === 'cancelled') {
    const message = 'The turn was cancelled, as it is when a tool call needs approval';
    return { message, kind: 'command_failed' };
  }
  // Grok calls every API failure an internal error, and quotes those that are not JSON.
  const message = error.message.replace(/^(?:Error: )?Internal error: /, '');
  const { value } = Json.parse(message);
  return { ...error, message: typeof value === 'string' ? value : message };
}
