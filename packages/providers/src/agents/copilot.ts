import { randomUUID } from 'node:crypto';
import path from 'node:path';
import {
  sumUsage,
  type FailurePatterns,
  type ReportedError,
  type ReportedKind,
  type Usage,
} from '@cli-router/core/internal';
import { UUID } from '../conversation.js';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import * as facts from '../output/facts.js';
import type { Fact } from '../output/facts.js';
import { Json } from '../output/json.js';
import { TOKENS, usageOf } from '../output/usage.js';
import type { InvocationParts, InvocationRequest, Provider } from '../provider.js';
import type { SessionLog } from '../session-log.js';

const ACCESS = {
  'read-only': ['--deny-tool=write', '--deny-tool=shell'],
  edit: ['--allow-all-tools'],
};
const NO_TOOLS = ['--available-tools=none', '--no-custom-instructions', '--disable-builtin-mcps'];

const KINDS = new Map<string | undefined, ReportedKind>([
  ['authentication', 'auth_required'],
  ['rate_limit', 'usage_limit'],
  ['quota', 'usage_limit'],
  ['context_limit', 'command_failed'],
]);

const WORDING: FailurePatterns = [
  {
    kind: 'auth_required',
    pattern: /denied by (?:Copilot )?policy|Personal Access Tokens .* not supported/,
  },
];

/** Copilot tells its tokens only when it ends. Its own record has each call's as that is made. */
const EVENTS: SessionLog = {
  home: { variable: 'COPILOT_HOME', fallback: '.copilot' },
  folder: 'session-state',
  isPartial: true,
  folders: ({ root, session }) => [path.join(root, session)],
  isFileOf: (file) => path.basename(file) === 'events.jsonl',
  subAgentFolders: () => [],
  readHead: () => undefined,
  readLine(line) {
    if (!line.includes('"session.usage_record"')) return [];
    const event = Json.parse(line);
    const usage = readTokens(event.at('data.usage'), event.text('data.usage.model'));
    return [{ type: 'call', time: Date.parse(event.text('timestamp') ?? ''), usage }];
  },
};
const CHOOSES_SESSION = /^(?:-r$|--(?:resume|continue|connect|session-id)\b)/;

export const copilot: Provider = {
  name: 'copilot',
  title: 'GitHub Copilot CLI',
  programs: ['copilot'],
  install: 'npm install -g @github/copilot',
  supports: { readOnly: true, cost: false },
  countsTokens: true,
  models: ['auto'],
  efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  syntax: { model: { names: ['--model'] }, effort: { names: ['--reasoning-effort'] } },
  apiKeyVariables: ['COPILOT_PROVIDER_API_KEY'],
  conversations: {
    id: UUID,
    accountVariables: [
      'COPILOT_HOME',
      'COPILOT_GITHUB_TOKEN',
      'GH_TOKEN',
      'GITHUB_TOKEN',
      'COPILOT_PROVIDER_BASE_URL',
    ],
    inAnotherFolder: true,
    withAnotherModel: true,
    cumulative: TOKENS,
    notFound: /No session, task, or name matched/,
  },
  sessionLog: EVENTS,
  launch: (request) => launch(request, ACCESS[request.access]),
  launchProbe: (request) => launch(request, NO_TOOLS),
  dialect: {
    wording: WORDING,
    readEvent,
    pieces: { marker: '_delta"', kind: 'type', texts: ['data.deltaContent', 'data.inputDelta'] },
    finalError,
    readUsageFile,
    noise:
      /^(?:Total (?:usage|duration|session|code)|API time spent|(?:Usage|Breakdown) by|(?:Changes|Requests|Tokens|Duration|Resume|AI Credits) {2}|● Continuing autonomously)/,
  },
};

function launch(request: InvocationRequest, tools: readonly string[]): InvocationParts {
  const { prompt, model, effort, extraArgs, scratchPath, continues, hasBudget } = request;
  const usageFile = scratchPath('usage.json');
  const isNew = !continues && !extraArgs.some((word) => CHOOSES_SESSION.test(word));
  // It says its session's id last of all, and a budget needs that to find the record.
  const newId = isNew && hasBudget ? randomUUID() : undefined;
  return {
    args: [
      ...['--no-ask-user', '--output-format', 'json', '--usage-output-file', usageFile],
      ...tools,
      ...option('--model', model),
      ...option('--reasoning-effort', effort),
      // Without `-C` it edits the conversation's first folder.
      ...(continues ? ['-C', continues.cwd, `--resume=${continues.id}`] : []),
      ...option('--session-id', newId),
      ...extraArgs,
    ],
    stdin: prompt,
    usageFile,
    sessionId: hasBudget ? (continues?.id ?? newId) : undefined,
  };
}

function readEvent(event: Json): Fact[] {
  const data = event.at('data');
  switch (event.text('type')) {
    case 'user.message':
      return [facts.answer()];
    case 'assistant.message_start':
    case 'assistant.reasoning_delta':
    case 'assistant.tool_call_delta':
      return [facts.activity('thinking')];
    case 'assistant.reasoning':
      return [facts.activity('thinking', data.text('content'))];
    case 'assistant.message': {
      const isSubagent = data.at('parentToolCallId').exists || event.at('agentId').exists;
      const said = facts.activity('text', data.text('content'));
      return isSubagent ? [said] : [said, facts.answer(data.text('content'))];
    }
    case 'tool.execution_start':
      return [facts.toolCall(data.text('toolName'), data.at('arguments'))];
    case 'tool.execution_complete':
      return data.text('error.code') === 'denied' ? [facts.denied(deniedRule(data))] : [];
    case 'model.call_failure':
      return [facts.retrying(failedCall(data))];
    case 'session.error': {
      const error = errorIn(data, 'message', 'The turn failed');
      return [facts.failure({ ...error, kind: KINDS.get(data.text('errorType')) })];
    }
    case 'result':
      return [facts.session(event.text('sessionId')), facts.FINISHED];
    default:
      return [];
  }
}

/** Older versions end by saying only that they gave up, and give the reason further up. */
function finalError({ error, stdout, stderr }: FinalOutput): ReportedError | undefined {
  if (!error || !/Failed to get response(?!.*Last error)/s.test(error.message)) return error;
  const reason = `${stdout}\n${stderr}`.match(/Model call failed: \{.*/g)?.at(-1);
  return reason === undefined ? error : { ...unwrapError(reason), context: error.context };
}

/** The event names the rule that refused the call, and not the call. */
function deniedRule(data: Json): string {
  return /`(.+?)`/.exec(data.text('error.message') ?? '')?.[1] ?? 'tool';
}

function errorIn(data: Json, field: string, otherwise: string): ReportedError {
  return unwrapError(data.text(field) ?? otherwise, data.number('statusCode'));
}

function failedCall(data: Json): ReportedError {
  const error = errorIn(data, 'errorMessage', 'The request failed');
  return data.text('failureKind') === 'transport' ? { ...error, kind: 'transport_failure' } : error;
}

function readUsageFile(report: Json): Usage {
  const models = report.entries('modelMetrics');
  return sumUsage(models.map(([name, model]) => readTokens(model.at('usage'), name)));
}

function readTokens(usage: Json, model: string | undefined): Usage {
  return usageOf({
    model,
    input: usage.number('inputTokens'),
    output: usage.number('outputTokens'),
    cached: usage.number('cacheReadTokens'),
    written: usage.number('cacheWriteTokens'),
  });
}
