import type { FailurePatterns, ReportedError } from '@cli-router/core/internal';
import { UUID } from '../conversation.js';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import * as facts from '../output/facts.js';
import type { Fact } from '../output/facts.js';
import { Json } from '../output/json.js';
import { TOKENS } from '../output/usage.js';
import type { Provider } from '../provider.js';
import { readTokens, rollouts } from './codex-rollout.js';

const HEADLESS = ['exec', '--json', '--skip-git-repo-check', '-c', 'approval_policy=never'];
const SANDBOX = { 'read-only': 'read-only', edit: 'workspace-write' };
/** A command that one of the user's rules allows would run outside the sandbox. */
const READ_ONLY_SWITCHES = ['--ignore-rules'];
const RECONNECTING = /^Reconnecting\.\.\.(?:[^(]*\((?<cause>.*)\)$)?/s;

/** Streams drop routinely, and Codex does not say that it is back until it has finished thinking. */
const FIRST_DROP = /^Reconnecting\.\.\. 1\/\d+ \(stream disconnected(?!.*limit)/i;

/** What the probe does without: every tool that can be turned off, and all added instructions. */
const PROBE_SETTINGS = [
  ...['shell_tool', 'view_image', 'hooks', 'apps', 'plugins', 'goals', 'sleep_tool'].map(
    (feature) => `features.${feature}=false`,
  ),
  'agents.enabled=false',
  'web_search="disabled"',
  'project_doc_max_bytes=0',
  'skills.include_instructions=false',
  'include_environment_context=false',
  'include_permissions_instructions=false',
];

const WORDING: FailurePatterns = [
  { kind: 'usage_limit', pattern: /To use Codex with your ChatGPT plan/ },
  { kind: 'auth_required', pattern: /Token data is not available|Failed to refresh token/i },
];

export const codex: Provider = {
  name: 'codex',
  title: 'Codex CLI',
  programs: ['codex'],
  install: 'npm install -g @openai/codex',
  supports: { readOnly: true, cost: false },
  countsTokens: true,
  tellsQuota: true,
  maker: 'openai',
  sessionLog: rollouts,
  models: ['gpt-6.3-astra', 'gpt-5.5'],
  efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max', 'ultra', 'persistent'],
  syntax: {
    subcommand: 'exec',
    model: { names: ['--model', '-m'] },
    effort: { names: ['-c', '--config'], prefix: 'model_reasoning_effort=' },
  },
  apiKeyVariables: ['CODEX_API_KEY'],
  listModels: {
    args: ['debug', 'models'],
    read: ({ stdout }) =>
      Json.parse(stdout)
        .items('models')
        .filter((model) => model.text('visibility') === 'list')
        .flatMap((model) => model.text('slug') ?? []),
  },
  checkLogin: {
    args: ['login', 'status'],
    missesApiKeys: true,
    read: ({ exitCode, stderr }) =>
      stderr.includes('Not logged in') ? false : exitCode === 0 || undefined,
  },
  conversations: {
    id: UUID,
    accountVariables: ['CODEX_HOME', 'OPENAI_API_KEY'],
    inAnotherFolder: true,
    // Codex would first replace the history with a summary, written by the old model.
    withAnotherModel: false,
    cumulative: TOKENS,
    notFound: /no rollout found for thread id/,
    mayStartAfresh: true,
  },
  launch: ({ prompt, access, model, effort, extraArgs, continues, cannotNest }) => ({
    args: [
      ...HEADLESS,
      // If its sandbox cannot start, every command fails and it still exits 0. Ours then does the job.
      ...['--sandbox', cannotNest ? 'danger-full-access' : SANDBOX[access]],
      ...(access === 'read-only' ? notIn(extraArgs, READ_ONLY_SWITCHES) : []),
      ...option('--model', model),
      ...option('-c', effort && `model_reasoning_effort=${effort}`),
      ...extraArgs,
      // Codex refuses flags after `resume`, and without `--cd` it edits the conversation's first folder.
      ...(continues ? ['--cd', continues.cwd, 'resume', continues.id] : []),
      '-',
    ],
    stdin: prompt,
  }),
  launchProbe: ({ prompt, model, extraArgs, scratchPath }) => {
    const instructions = scratchPath('instructions.md');
    const settings = [...PROBE_SETTINGS, `model_instructions_file=${JSON.stringify(instructions)}`];
    return {
      args: [
        ...[...HEADLESS, '--sandbox', 'read-only'],
        ...notIn(extraArgs, [...READ_ONLY_SWITCHES, '--ephemeral']),
        ...settings.flatMap((setting) => ['-c', setting]),
        ...option('--model', model),
        ...extraArgs,
        '-',
      ],
      stdin: prompt,
      files: { [instructions]: prompt },
    };
  },
  dialect: {
    wording: WORDING,
    readEvent,
    // A patch that the sandbox refuses outright leaves no event.
    log: { markers: ['=patch rejected'], read: () => [facts.denied('apply_patch')] },
    finalError,
    noise:
      /^(?:tokens used|[\d,]+$|Reading (?:additional input|prompt) from stdin|\S+Z +[A-Z]+ \w+::)/,
  },
};

/** Codex refuses a switch that is given twice. */
function notIn(extraArgs: readonly string[], switches: readonly string[]): string[] {
  return switches.filter((name) => !extraArgs.includes(name));
}

function readEvent(event: Json): Fact[] {
  switch (event.text('type')) {
    case 'thread.started':
      return [facts.session(event.text('thread_id'))];
    case 'item.started':
      return readStartedItem(event.at('item'));
    case 'item.completed':
      return readCompletedItem(event.at('item'));
    case 'error':
      return readError(event.text('message') ?? '');
    case 'turn.failed':
      return [
        facts.failure(unwrapError(event.text('error.message') ?? 'The turn failed')),
        facts.FINISHED,
      ];
    case 'turn.completed':
      return [
        { type: 'usage-part', usage: readTokens(event.at('usage')) },
        facts.RECOVERED,
        facts.FINISHED,
      ];
    default:
      return [];
  }
}

function readStartedItem(item: Json): Fact[] {
  return item.text('type') === 'file_change'
    ? [facts.activity('diff', changedPaths(item))]
    : [facts.activity('tool', item.text('command') ?? facts.describeCall(item.text('type'), item))];
}

function readCompletedItem(item: Json): Fact[] {
  const status = item.text('status');
  switch (item.text('type')) {
    case 'agent_message':
      return [facts.activity('text', item.text('text')), facts.answer(item.text('text'))];
    case 'reasoning':
      return [facts.activity('thinking', item.text('text'))];
    case 'file_change':
      return status === 'failed' ? [facts.denied(`edit ${changedPaths(item)}`)] : [];
    case 'command_execution':
      return status === 'declined' ? [facts.denied(facts.describeCall('shell', item))] : [];
    default:
      return [];
  }
}

function changedPaths(item: Json): string {
  return item
    .items('changes')
    .flatMap((change) => change.text('path') ?? [])
    .join(', ');
}

function readError(message: string): Fact[] {
  if (FIRST_DROP.test(message)) return [];
  const retry = RECONNECTING.exec(message);
  if (!retry) return [facts.failure(unwrapError(message))];
  const cause = retry.groups?.cause;
  return [facts.retrying(cause ? unwrapError(cause) : { message, kind: 'transport_failure' })];
}

/** In text mode stderr is the whole transcript, in which only an `ERROR:` line is Codex's own. */
function finalError({ stderr, error }: FinalOutput): ReportedError | undefined {
  const isTranscript = /^(?:OpenAI Codex v.*|codex|exec|.* exited \d+ in [\d.]+m?s:)$/m.test(
    stderr,
  );
  return error && isTranscript && !/^(?:\[.*?\] )?ERROR:/.test(error.message)
    ? { ...error, kind: 'command_failed' }
    : error;
}
