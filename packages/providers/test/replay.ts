import { createOutputReader, providers, type ReaderOptions, type Signal } from '../src/index.js';

interface Output {
  stdout?: string;
  stderr?: string;
  exitCode?: number;
  prompt?: string;
  usageText?: string;
  chunkSize?: number;
  continues?: ReaderOptions['continues'];
}

/** Feeds a process's output to a reader. `name` is `undefined` for an unknown tool. */
export function replay(name: keyof typeof providers | undefined, output: Output) {
  const { exitCode = 0, prompt = 'Tidy up', usageText, chunkSize = 65_536 } = output;
  const reader = createOutputReader(name && providers[name], {
    prompt,
    continues: output.continues,
  });
  const signals: Signal[] = [];
  for (const stream of ['stdout', 'stderr'] as const) {
    const bytes = Buffer.from(output[stream] ?? '');
    for (let start = 0; start < bytes.length; start += chunkSize) {
      signals.push(...reader.push(stream, bytes.subarray(start, start + chunkSize)));
    }
  }
  const types = signals.map(({ type }) => type);
  return { ...reader.finish({ exitCode, usageText }), signals, types };
}

export const jsonl = (...events: object[]) =>
  events.map((event) => `${JSON.stringify(event)}\n`).join('');

/** Events in the format that claude, grok, qwen and cursor share. */
export const init = { type: 'system', subtype: 'init', session_id: 's-1' };
export const says = (text: string, more = {}) => ({
  type: 'assistant',
  message: { content: [{ type: 'text', text }] },
  ...more,
});
export const result = (text: string, more = {}) => ({
  type: 'result',
  subtype: 'success',
  is_error: false,
  result: text,
  ...more,
});
