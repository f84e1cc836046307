// Codex's output has no model, no quota, and no tokens for a sub-agent or a failed turn. Its rollout
// files have them all.
import path from 'node:path';
import type { QuotaWindow, Usage } from '@cli-router/core';
import { quotaWindow } from '../output/facts.js';
import { Json } from '../output/json.js';
import { usageOf } from '../output/usage.js';
import type { LogSearch, SessionLog, SessionLogEntry } from '../session-log.js';

/** The other lines hold the whole conversation, and are not worth parsing. */
const MARKERS = ['"token_usage_record"', '"token_count"', '"turn_context"'];

/** A process may run past midnight. */
const RECENT_DAYS = 2;

export const rollouts: SessionLog = {
  home: { variable: 'CODEX_HOME', fallback: '.codex' },
  folder: 'sessions',
  // A conversation that goes on stays in the folder of its first day.
  folders: (search, mayBeOld) => daysOf(search).slice(0, mayBeOld ? undefined : RECENT_DAYS),
  isFileOf: (file, session) => file.endsWith(`${session}.jsonl`),
  subAgentFolders: (search) => daysOf(search).slice(0, RECENT_DAYS),
  readHead(line) {
    const meta = Json.parse(line).at('payload');
    const thread = meta.text('id');
    const session = meta.text('session_id') ?? meta.text('parent_thread_id');
    return thread === undefined ? undefined : { thread, session: session ?? thread };
  },
  readLine: (line) =>
    MARKERS.some((marker) => line.includes(marker)) ? readEntry(Json.parse(line)) : [],
};

/** The folders `YEAR/MONTH/DAY`, the newest first. */
function daysOf({ root, list }: LogSearch): string[] {
  const numbered = (dir: string): string[] =>
    list(dir).filter((entry) => /^\d+$/.test(path.basename(entry)));
  return numbered(root).flatMap(numbered).flatMap(numbered).sort().reverse();
}

export function readTokens(usage: Json, model?: string): Usage {
  return usageOf({
    model,
    input: usage.number('input_tokens'),
    output: usage.number('output_tokens'),
    cached: usage.number('cached_input_tokens'),
    written: usage.number('cache_write_input_tokens'),
  });
}

function readEntry(entry: Json): SessionLogEntry[] {
  const time = Date.parse(entry.text('timestamp') ?? '');
  const payload = entry.at('payload');
  const model = payload.text('model');
  switch (entry.text('type')) {
    case 'token_usage_record': {
      const usage = readTokens(payload.at('usage'), model);
      return [{ type: 'call', time, usage, thread: payload.text('thread_id') }];
    }
    case 'turn_context':
      return model === undefined ? [] : [{ type: 'model', time, name: model }];
    default: {
      const usage = readTokens(payload.at('info.last_token_usage'));
      const id = JSON.stringify(payload.at('info.total_token_usage').value ?? null);
      return [
        { type: 'quota', time, windows: readWindows(payload.at('rate_limits')) },
        { type: 'last-call', time, usage, id },
      ];
    }
  }
}

function readWindows(limits: Json): QuotaWindow[] {
  // A limit with another id is that of one model, and does not hold up the rest.
  if ((limits.text('limit_id') ?? 'codex') !== 'codex') return [];
  return [limits.at('primary'), limits.at('secondary')].flatMap((window) => {
    const percent = window.number('used_percent');
    const used = percent === undefined ? undefined : percent / 100;
    return quotaWindow(window.number('window_minutes'), used, window.number('resets_at'));
  });
}
