import { createRedactor } from '@cli-router/engine/internal';
import { providers } from '@cli-router/providers';
import { expect, test } from '@jest/globals';
import { PieceFilter } from '../../src/agent/pieces.js';

const redactor = createRedactor([{ name: 'KEY', value: 'hunter-22' }]);

const EVENTS = {
  claude: (text) => ({
    type: 'stream_event',
    event: { type: 'content_block_delta', delta: { type: 'input_json_delta', partial_json: text } },
  }),
  gemini: (content) => ({ type: 'message', role: 'assistant', content, delta: true }),
  copilot: (deltaContent) => ({ type: 'assistant.message_delta', data: { deltaContent } }),
  pi: (delta) => ({ type: 'message_update', assistantMessageEvent: { type: 'text_delta', delta } }),
  goose: (text) => ({
    params: { update: { sessionUpdate: 'agent_thought_chunk', content: { text } } },
  }),
};

test.each(Object.keys(EVENTS))('%s has only the pieces of a secret joined', (name) => {
  const stream = (...texts) =>
    `${texts.map((text) => JSON.stringify(EVENTS[name](text))).join('\n')}\n{"type": "end"}`;
  const filter = new PieceFilter(providers[name].dialect.pieces, redactor);
  const bytes = Buffer.from(stream('Go hun', 'ting ', 'é hu', 'nter', '-22', '.'));
  const passed = Array.from(bytes, (byte) => filter.push(Buffer.from([byte])));
  expect(Buffer.concat([...passed, filter.end()]).toString()).toBe(
    stream('Go hun', 'ting ', 'é [REDACTED:KEY].'),
  );
});
