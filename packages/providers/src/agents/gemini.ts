import {
  sumUsage,
  type FailurePatterns,
  type ReportedError,
  type Usage,
} from '@cli-router/core/internal';
import { UUID } from '../conversation.js';
import { isErrorStatus, unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import * as facts from '../output/facts.js';
import type { Fact } from '../output/facts.js';
import { Json } from '../output/json.js';
import { sum, usageOf } from '../output/usage.js';
import type { Provider } from '../provider.js';
import { chats } from './gemini-chats.js';

const HEADLESS = ['--skip-trust', '--output-format', 'stream-json'];

// Plan mode is not read-only: the model may leave it, and then has every permission.
const READ_ONLY_POLICY = `[[rule]]
toolName = ["enter_plan_mode", "exit_plan_mode", "write_file", "replace", "run_shell_command"]
decision = "deny"
priority = 999
`;
/** Read by default, but not once `--policy` is given. Gemini takes `~` for `GEMINI_CLI_HOME`, if set. */
const USER_POLICIES = '~/.gemini/policies';
const NO_TOOLS_POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 999
`;
const AUTHENTICATION_EXIT_CODE = 41;
const REFUSALS = new Set<string | undefined>(['tool_not_registered', 'policy_violation']);

const WORDING: FailurePatterns = [
  {
    kind: 'auth_required',
    pattern: /IneligibleTierError|requires setting the GOOGLE_CLOUD_PROJECT|must be a named user/,
  },
  // Gemini says no more than this when a request got no response; the cause is in the report's file.
  {
    kind: 'transport_failure',
    pattern: /^Error when talking to Gemini API Full report available at: \S+$/,
  },
];

export const gemini: Provider = {
  name: 'gemini',
  title: 'Gemini CLI',
  programs: ['gemini'],
  install: 'npm install -g @google/gemini-cli',
  npmPackage: '@google/gemini-cli',
  supports: { readOnly: true, cost: false },
  countsTokens: true,
  maker: 'google',
  sessionLog: chats,
  models: ['auto', 'pro', 'flash', 'flash-lite'],
  efforts: [],
  syntax: { model: { names: ['--model', '-m'] } },
  apiKeyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  conversations: {
    id: UUID,
    accountVariables: ['GEMINI_CLI_HOME', 'GOOGLE_CLOUD_PROJECT', 'GOOGLE_GEMINI_BASE_URL'],
    inAnotherFolder: false,
    withAnotherModel: true,
    cumulative: [],
    notFound: /Invalid session identifier|No previous sessions found/,
  },
  launch: ({ prompt, access, model, extraArgs, scratchPath, continues }) => {
    const policy = access === 'read-only' ? scratchPath('read-only.toml') : undefined;
    return {
      args: [
        ...HEADLESS,
        ...['--approval-mode', policy ? 'default' : 'yolo'],
        ...(policy ? ['--policy', policy, '--policy', USER_POLICIES] : []),
        ...option('--model', model),
        ...option('--resume', continues?.id),
        ...extraArgs,
      ],
      stdin: prompt,
      files: policy ? { [policy]: READ_ONLY_POLICY } : {},
    };
  },
  launchProbe: ({ prompt, model, extraArgs, scratchPath }) => {
    const policy = scratchPath('no-tools.toml');
    const instructions = scratchPath('instructions.md');
    return {
      args: [
        ...[...HEADLESS, '--policy', policy],
        ...['--extensions', 'none', '--allowed-mcp-server-names', 'none'],
        ...option('--model', model),
        ...extraArgs,
      ],
      env: { GEMINI_SYSTEM_MD: instructions },
      stdin: prompt,
      files: { [policy]: NO_TOOLS_POLICY, [instructions]: prompt },
    };
  },
  dialect: {
    wording: WORDING,
    readEvent,
    pieces: { marker: '"delta"', kind: 'role', texts: ['content'] },
    log: { markers: ['Attempt ', 'Retrying after '], read: readLogLine },
    finalError,
    noise:
      /^(?:Ripgrep is not|Loaded cached cred|YOLO mode|\[STARTUP\]|Error executing tool|An unexpected critical error occurred: ?(?:\[object Object\])?$)/,
  },
};

function readEvent(event: Json): Fact[] {
  switch (event.text('type')) {
    case 'init':
      return [
        facts.session(event.text('session_id')),
        { type: 'model', name: event.text('model') },
      ];
    case 'message': {
      const text = event.text('content') ?? '';
      const isModel = event.text('role') === 'assistant';
      return isModel ? [facts.activity('text', text), { type: 'answer-part', text }] : [];
    }
    case 'tool_use':
      // What the model said before a tool call was narration.
      return [facts.toolCall(event.text('tool_name'), event.at('parameters')), facts.answer()];
    case 'tool_result':
      return REFUSALS.has(event.text('error.type'))
        ? [facts.denied(event.text('tool_id')?.split('__')[0] ?? 'tool')]
        : [];
    case 'error':
      return event.text('severity') === 'warning' ? [] : failureIn(event);
    case 'result': {
      const models = event.entries('stats.models').map(([name, own]) => streamedUsage(own, name));
      const usage = models.length > 0 ? sumUsage(models) : streamedUsage(event.at('stats'));
      return [{ type: 'usage', usage }, ...failureIn(event.at('error')), facts.FINISHED];
    }
    default:
      return event.at('stats').exists || event.at('session_id').exists ? readDocument(event) : [];
  }
}

/** The single object of `--output-format json`. */
function readDocument(document: Json): Fact[] {
  const usage = sumUsage(document.entries('stats.models').map(modelUsage));
  return [
    facts.session(document.text('session_id')),
    facts.answer(document.text('response')),
    { type: 'usage', usage },
    ...failureIn(document.at('error')),
    facts.FINISHED,
  ];
}

/** `output_tokens` leaves out thinking, which the total has. */
function streamedUsage(stats: Json, model?: string): Usage {
  const input = stats.number('input_tokens');
  const total = stats.number('total_tokens');
  const said = stats.number('output_tokens');
  const output = total && input ? Math.max(total - input, said ?? 0) : said;
  return usageOf({ model, input, output, cached: stats.number('cached') });
}

function modelUsage([name, model]: [string, Json]): Usage {
  return usageOf({
    model: name,
    input: model.number('tokens.prompt'),
    output: sum(model.number('tokens.candidates'), model.number('tokens.thoughts')),
    cached: model.number('tokens.cached'),
  });
}

function failureIn(error: Json): Fact[] {
  const message = error.text('message');
  return message
    ? [facts.failure(unwrapError(message, [error.number('code')].find(isErrorStatus)))]
    : [];
}

function readLogLine(line: string): Fact[] {
  const retry = /^Attempt \d+ failed(?: with (?:status )?(\d{3}))?/.exec(line);
  const milliseconds = /\. Retrying after (\d+)ms\.\.\.$/.exec(line.trimEnd())?.[1];
  const seconds = milliseconds === undefined ? undefined : Number(milliseconds) / 1000;
  if (retry)
    return [facts.retrying(unwrapError(line, retry[1] ? Number(retry[1]) : undefined), seconds)];
  // The API's message stands between the two, and may have several lines.
  return seconds === undefined ? [] : [{ type: 'retry-delay', seconds }];
}

/** The JSON modes leave the HTTP status out of the stream, but exit with it, modulo 256. */
function finalError({ exitCode, error }: FinalOutput): ReportedError | undefined {
  if (!error) return undefined;
  if (exitCode === AUTHENTICATION_EXIT_CODE) return { ...error, kind: 'auth_required' };
  const status = exitCode + 256;
  return isErrorStatus(status) ? { ...error, status: error.status ?? status } : error;
}
