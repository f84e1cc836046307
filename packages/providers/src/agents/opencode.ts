import type { FailurePatterns, ReportedError, ReportedKind } from '@cli-router/core/internal';
import { PLAIN_ID } from '../conversation.js';
import { unwrapError } from '../errors/unwrap.js';
import { addSettings, readOnlySettings } from '../invocation/opencode-settings.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import * as facts from '../output/facts.js';
import type { Fact } from '../output/facts.js';
import { Json } from '../output/json.js';
import { sum, usageBesideCache } from '../output/usage.js';
import type { Provider } from '../provider.js';

// A title saves a model call. The log is the only place where it mentions a retry.
const HEADLESS = [
  ...['run', '--title', 'cli-router', '--format', 'json'],
  ...['--print-logs', '--log-level', 'ERROR'],
];

const PROBE_AGENT = 'cli-router-probe';

const KINDS = new Map<string | undefined, ReportedKind>([
  ['ProviderAuthError', 'auth_required'],
  ['ContextOverflowError', 'command_failed'],
  ['MessageOutputLengthError', 'command_failed'],
  ['MessageAbortedError', 'command_failed'],
]);

const WORDING: FailurePatterns = [
  {
    kind: 'auth_required',
    pattern: /^(?:Error: )?User not found\.|credential is only authorized for/,
  },
  { kind: 'transport_failure', pattern: /Was there a typo in the url or port/ },
];

export const opencode: Provider = {
  name: 'opencode',
  title: 'OpenCode',
  programs: ['opencode'],
  install: 'npm install -g opencode-ai',
  npmPackage: 'opencode-ai',
  supports: { readOnly: true, cost: true },
  countsTokens: true,
  models: [],
  efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  syntax: {
    subcommand: 'run',
    model: { names: ['--model', '-m'] },
    effort: { names: ['--variant'] },
  },
  apiKeyVariables: [],
  listModels: {
    args: ['models'],
    isSlow: true,
    read: ({ stdout }) => stdout.match(/^[\w.-]+\/\S+/gm) ?? [],
  },
  conversations: {
    id: PLAIN_ID,
    accountVariables: ['XDG_DATA_HOME', 'OPENCODE_CONFIG', 'OPENCODE_CONFIG_CONTENT'],
    inAnotherFolder: false,
    withAnotherModel: true,
    cumulative: [],
    notFound: /Session not found/,
  },
  launch: ({ prompt, access, model, effort, extraArgs, continues, env }) => ({
    args: [
      ...HEADLESS,
      ...(access === 'edit' ? ['--auto'] : ['--agent', 'plan']),
      ...option('--model', model),
      ...option('--variant', effort),
      ...option('--session', continues?.id),
      ...extraArgs,
    ],
    ...(access === 'read-only' && readOnlySettings('opencode', 'plan', env)),
    stdin: prompt,
  }),
  launchProbe: ({ prompt, model, extraArgs, env }) => ({
    // Not `--pure`, which would turn off the plugins that log in to some providers.
    args: [...HEADLESS, '--agent', PROBE_AGENT, ...option('--model', model), ...extraArgs],
    env: addSettings(env, 'OPENCODE_CONFIG_CONTENT', {
      agent: { [PROBE_AGENT]: { mode: 'primary', prompt, permission: { '*': 'deny' } } },
    }),
    stdin: prompt,
  }),
  dialect: {
    wording: WORDING,
    readEvent,
    log: { markers: ['="stream error"'], read: readLogLine },
    finalError,
    noise: /^(?:timestamp=|> \S+ · |! )/,
  },
};

function readEvent(event: Json): Fact[] {
  const part = event.at('part');
  switch (event.text('type')) {
    case 'step_start':
      return [
        facts.session(event.text('sessionID')),
        facts.activity('thinking'),
        facts.answer(),
        facts.RECOVERED,
      ];
    case 'text':
      return [facts.activity('text', part.text('text')), facts.answer(part.text('text'))];
    case 'reasoning':
      return [facts.activity('thinking', part.text('text'))];
    case 'tool_use':
      return readToolUse(part);
    case 'step_finish':
      return readStepFinish(part);
    case 'error': {
      const name = event.text('error.name');
      const message = event.text('error.data.message') ?? name ?? 'The turn failed';
      const error = unwrapError(message, event.number('error.data.statusCode'));
      return [
        facts.session(event.text('sessionID')),
        facts.failure({ ...error, kind: KINDS.get(name) }),
      ];
    }
    default:
      return [];
  }
}

function readToolUse(part: Json): Fact[] {
  const call = facts.describeCall(part.text('tool'), part.at('state.input'));
  if (part.text('tool') === 'invalid') return [facts.denied(part.text('state.input.tool') ?? call)];
  const refused = /rejected permission|rule which prevents/.test(part.text('state.error') ?? '');
  return refused
    ? [facts.activity('tool', call), facts.denied(call)]
    : [facts.activity('tool', call)];
}

// No event says that the run is over: a step that stops may be followed by a compaction.
function readStepFinish(part: Json): Fact[] {
  const usage = usageBesideCache({
    input: part.number('tokens.input'),
    output: sum(part.number('tokens.output'), part.number('tokens.reasoning')),
    cached: part.number('tokens.cache.read'),
    written: part.number('tokens.cache.write'),
    cost: part.number('cost'),
  });
  const counted: Fact[] = [{ type: 'usage-part', usage }];
  // After refusing a permission it exits 0, with no step to follow the tool call.
  return part.text('reason') === 'tool-calls'
    ? [
        ...counted,
        facts.failure({ message: 'It stopped after a tool call', kind: 'command_failed' }),
      ]
    : counted;
}

function readLogLine(line: string): Fact[] {
  const message = loggedError(line);
  return message === undefined ? [] : [facts.retrying(unwrapError(message))];
}

/** The stream hides some errors behind "Unexpected server error"; the log has the real one. */
function finalError({ stderr, error }: FinalOutput): ReportedError | undefined {
  if (!error?.message.includes('Check server logs')) return error;
  const message = stderr.split('\n').map(loggedError).findLast(Boolean);
  return message === undefined ? { ...error, kind: 'command_failed' } : unwrapError(message);
}

function loggedError(line: string): string | undefined {
  const quoted = / error(?:\.error)?=("(?:[^"\\]|\\.)*")/.exec(line)?.[1];
  const { value } = Json.parse(quoted ?? '');
  return typeof value === 'string' ? value : undefined;
}
