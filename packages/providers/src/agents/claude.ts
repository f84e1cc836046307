import type { FailurePatterns, ReportedError } from '@cli-router/core/internal';
import { PLAIN_ID } from '../conversation.js';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import { Json } from '../output/json.js';
import type { Provider } from '../provider.js';
import { readEvent } from './claude-events.js';

const HEADLESS = ['-p', '--output-format', 'stream-json', '--verbose'];

const COST_FLAG = '--max-budget-usd';

const ACCESS = {
  // Withholding the tools holds even against the user's own allow rules; denying them does not.
  'read-only': ['--permission-mode', 'dontAsk', '--tools=Read,Grep,Glob,WebFetch,WebSearch'],
  edit: ['--permission-mode', 'acceptEdits', '--allowedTools=Bash'],
};

const WORDING: FailurePatterns = [
  {
    kind: 'unsupported_model',
    pattern: /is not available with the Claude \w+ plan|^API Error.*model ID .* isn't supported/,
  },
  {
    kind: 'usage_limit',
    pattern: /^Your .{0,40}(?:usage (?:limit|allocation)|include (?:extra )?usage)/,
  },
  { kind: 'usage_limit', pattern: /(?:Usage credits|Extra usage) (?:is |are )?required/ },
  { kind: 'auth_required', pattern: /^Your apiKeyHelper / },
];

/** Lines that the CLI itself writes where the model's answer would stand. */
const OWN_ERROR =
  /^API Error: |^Claude AI usage limit reached\|\d+$|^Credit balance is too low$| · (?:Please run \/login$|resets \w)/;

export const claude: Provider = {
  name: 'claude',
  title: 'Claude Code',
  programs: ['claude'],
  install: 'npm install -g @anthropic-ai/claude-code',
  supports: { readOnly: true, cost: true },
  countsTokens: true,
  tellsQuota: true,
  costFlag: COST_FLAG,
  maker: 'anthropic',
  models: ['fable', 'opus', 'sonnet', 'haiku'],
  efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
  syntax: { model: { names: ['--model'] }, effort: { names: ['--effort'] } },
  apiKeyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
  checkLogin: {
    args: ['auth', 'status'],
    read: ({ stdout }) => Json.parse(stdout).boolean('loggedIn'),
  },
  conversations: {
    id: PLAIN_ID,
    accountVariables: [
      'CLAUDE_CONFIG_DIR',
      'CLAUDE_CODE_OAUTH_TOKEN',
      'ANTHROPIC_BASE_URL',
      'CLAUDE_CODE_USE_BEDROCK',
      'CLAUDE_CODE_USE_VERTEX',
    ],
    inAnotherFolder: true,
    withAnotherModel: true,
    cumulative: ['cost_usd'],
    notFound: /^No conversation found with session ID/m,
  },
  launch: ({ prompt, access, model, effort, extraArgs, continues, ...limits }) => ({
    args: [
      ...HEADLESS,
      // Without these, a long answer after one retry would look like a request that is stuck, and
      // a message's output would not be counted until the end.
      ...(limits.failFast || limits.hasBudget ? ['--include-partial-messages'] : []),
      ...ACCESS[access],
      ...option('--model', model),
      ...option('--effort', effort),
      ...option(COST_FLAG, limits.maxCost?.toString()),
      ...option('--resume', continues?.id),
      ...extraArgs,
    ],
    stdin: prompt,
  }),
  launchProbe: ({ prompt, model, extraArgs }) => ({
    args: [
      ...HEADLESS,
      // `--bare` would be smaller still, but never reads a subscription's login.
      ...['--safe-mode', '--tools=', '--no-session-persistence', '--system-prompt', prompt],
      ...option('--model', model),
      ...extraArgs,
    ],
    env: { CLAUDE_CODE_MAX_RETRIES: '0' },
    stdin: prompt,
  }),
  dialect: {
    wording: WORDING,
    readEvent,
    pieces: {
      marker: '_delta"',
      kind: 'event.delta.type',
      texts: ['event.delta.text', 'event.delta.thinking', 'event.delta.partial_json'],
    },
    finalError,
    errorStream: 'stdout',
    noise: /^\[claude-code:/,
  },
};

/** In text mode it may print an error as its whole answer, and still exit 0. */
function finalError({ answer, stdout, error }: FinalOutput): ReportedError | undefined {
  const text = answer === undefined ? stdout.trim() : '';
  return error ?? (!text.includes('\n') && OWN_ERROR.test(text) ? unwrapError(text) : undefined);
}
