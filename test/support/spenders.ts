// What stand-ins for claude, codex and opencode print when they spend.
import { claudeResult } from './project.js';

export const THREAD = '22222222-2222-4222-8222-222222222222';

export const jsonl = (...events: object[]) =>
  events.map((event) => `${JSON.stringify(event)}\n`).join('');

export const inDays = (days: number) => Math.round(Date.now() / 1000 + days * 86_400);

/** Claude answers, with this much of its week used. */
export function claudeUsing(utilization: number, resetsAt = inDays(3), more = {}) {
  const rate_limit_info = { unifiedWindows: { seven_day: { utilization, resetsAt } } };
  const out = jsonl({ type: 'rate_limit_event', rate_limit_info });
  return { out: out + claudeResult({ total_cost_usd: 0.1, ...more }) };
}

export const codexStarts = jsonl({ type: 'thread.started', thread_id: THREAD });

export const codexAnswers = (text = 'codex answer', usage = {}) =>
  codexStarts +
  jsonl(
    { type: 'item.completed', item: { type: 'agent_message', text } },
    { type: 'turn.completed', usage },
  );

/** A line of a rollout file, for one call of `input_tokens`. */
export const codexCall = (input_tokens: number, thread_id = THREAD) => ({
  type: 'token_usage_record',
  payload: { thread_id, model: 'gpt-5.5', usage: { input_tokens, output_tokens: 0 } },
});

export const codexQuota = (used_percent: number, resets_at = inDays(3)) => ({
  type: 'event_msg',
  payload: {
    type: 'token_count',
    rate_limits: { primary: { used_percent, window_minutes: 10_080, resets_at } },
  },
});

/** For an act's `write`: the rollout file of a thread. */
export function rollout(home: string, lines: object[], id = THREAD, session_id = THREAD) {
  const file = `${home}/.codex/sessions/2030/01/05/rollout-2030-01-05T10-00-00-${id}.jsonl`;
  return { [file]: jsonl({ type: 'session_meta', payload: { id, session_id } }, ...lines) };
}

/** One of opencode's steps, which ends in a tool call or in the answer. */
export function opencodeStep(cost: number, answer?: string) {
  const part = { reason: answer ? 'stop' : 'tool-calls', cost, tokens: { input: 9, output: 1 } };
  return jsonl(
    { type: 'step_start', sessionID: 's1' },
    ...(answer ? [{ type: 'text', part: { text: answer } }] : []),
    { type: 'step_finish', part },
  );
}
