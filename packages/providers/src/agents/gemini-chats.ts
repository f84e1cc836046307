// Gemini prints its tokens only when it ends. Its chat files have each call's as that is made.
import path from 'node:path';
import { Json } from '../output/json.js';
import { sum, usageOf } from '../output/usage.js';
import type { SessionLog, SessionLogEntry } from '../session-log.js';

/** A chat file's name ends with this much of the conversation's id. */
const SHORT_ID_LENGTH = 8;

export const chats: SessionLog = {
  home: { variable: 'GEMINI_CLI_HOME', fallback: '.' },
  folder: '.gemini/tmp',
  // The calls that choose a model or shorten the history are in no chat.
  isPartial: true,
  folders: ({ root, list }) => list(root).map((project) => path.join(project, 'chats')),
  isFileOf: (file, session) => file.endsWith(`-${session.slice(0, SHORT_ID_LENGTH)}.jsonl`),
  subAgentFolders: ({ session }, own) => [path.join(own, session)],
  readHead: (_line, file) => ({ thread: file, session: path.basename(path.dirname(file)) }),
  readLine: (line) => (line.includes('"tokens"') ? readMessage(Json.parse(line)) : []),
};

function readMessage(message: Json): SessionLogEntry[] {
  const tokens = message.at('tokens');
  if (tokens.number('input') === undefined) return [];
  const usage = usageOf({
    model: message.text('model'),
    input: tokens.number('input'),
    output: sum(tokens.number('output'), tokens.number('thoughts')),
    cached: tokens.number('cached'),
  });
  const time = Date.parse(message.text('timestamp') ?? '');
  return [{ type: 'call', time, usage, id: message.text('id') }];
}
