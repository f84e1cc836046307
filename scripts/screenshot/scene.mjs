// What the picture shows. In a script, a number is a pause in seconds, and the rest are events.
export const REQUEST = 'Add a health check endpoint';
export const LAST_WORDS = 'The route reports 503 when the database is down.';

export const CONFIG = `
workflows:
  default:
    stages:
      - { id: planner, cli: claude, model: opus, output_file: PLAN.md }
      - { id: coder, cli: claude, model: sonnet, fallback_tools: [codex], checks: [npm test] }
      - { id: review, cli: codex, effort: high, access: read-only }
      - { id: summary, cli: codex, effort: low, access: read-only }
`;

const claudeSays = (block) => ({ type: 'assistant', message: { content: [block] } });
const claudeEnds = (fields) => ({ type: 'result', subtype: 'success', ...fields });
const codexStarts = (item) => ({ type: 'item.started', item });
const codexEnds = (item) => ({ type: 'item.completed', item });
const codexThinks = codexEnds({ type: 'reasoning', text: 'Where do the routes live?' });

const plan = [
  claudeSays({ type: 'tool_use', name: 'Read', input: { file_path: 'src/server.ts' } }),
  3.2,
  claudeEnds({ result: '1. Add GET /health.\n2. Test it.', total_cost_usd: 0.21 }),
];
const limit = [
  0.6,
  claudeEnds({ is_error: true, api_error_status: 429, result: "You've hit your limit" }),
];
const code = [
  codexThinks,
  codexStarts({ type: 'file_change', changes: [{ path: 'src/health.ts' }] }),
  codexStarts({ type: 'file_change', changes: [{ path: 'test/health.test.ts' }] }),
  5.4,
  codexEnds({ type: 'agent_message', text: 'Added GET /health, with tests.' }),
  { type: 'turn.completed', usage: { input_tokens: 18_200, output_tokens: 1400 } },
];
const review = [
  codexThinks,
  codexStarts({ type: 'command_execution', command: 'git diff' }),
  2,
  codexEnds({ type: 'agent_message', text: LAST_WORDS }),
  60,
];

export const SCRIPTS = { claude: [plan, limit], codex: [code, review] };
