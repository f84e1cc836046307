import fs from 'node:fs';
import path from 'node:path';
import { sumUsage } from '@cli-router/core/internal';
import { storing, type AttemptRecord, type AttemptStart } from '@cli-router/store/internal';
import type { AgentContext, AgentRequest, AgentResult } from '../../agent/agent.js';
import { runAgent } from '../../agent/run-agent.js';
import type { Uses } from '../../context/context.js';
import type { Outline } from '../../prompt/outline.js';
import { idOf, keyOf } from '../../state/run-state.js';
import { accountOf } from './account.js';
import { findConversation, type Conversation, type NextAttempt } from './find.js';
import { takeOver, wasTakenOver } from './hand-over.js';
import { fingerprintsOf, nextMessage } from './message.js';

export interface Turn extends AgentRequest {
  readonly outline: Outline;
  readonly start: AttemptStart;
}

/** Gives an agent only what is new if it can continue a conversation, and else the whole prompt. */
export async function converse(
  context: AgentContext & Uses<'journal' | 'spending'>,
  turn: Turn,
): Promise<AgentResult> {
  const { journal, folder, spending } = context;
  const { prepared, workspace, start, output, outline } = turn;
  const { provider } = prepared;
  const run = (request: AgentRequest): Promise<AgentResult> =>
    runAgent(context, { ...request, budget: spending.share(turn.key) });
  const account = accountOf(turn);
  if (account === undefined || !provider) return run(turn);

  const { cwd } = workspace.place;
  const send = (earlier?: Conversation): Promise<AgentResult> => {
    const continues = earlier && { id: earlier.id, usage: earlier.usage };
    const conversation = { account, cwd, holds: fingerprintsOf(outline), continues };
    journal.record({ type: 'prompt_sent', id: idOf(start), conversation });
    const prompt = earlier ? nextMessage(outline, earlier, cwd) : turn.prompt;
    return run({ ...turn, prompt, continues });
  };

  // A conversation about work that is no longer in the tree is of no use.
  const earlier =
    workspace.lost !== undefined
      ? undefined
      : conversationFor(context, { start, provider, account, cwd });
  const first = await send(earlier);
  if (!earlier || !isLost(first) || turn.signal.aborted) return first;

  const why = first.conversationLost ? 'it no longer has it' : first.failure?.error;
  journal.warn(
    `stage '${start.stage_id}' starts afresh, as ${prepared.name} could not continue its conversation: ${why}`,
  );
  // The answer may be read from these again, and must not be mixed with the failure.
  for (const file of [output.stdout, output.stderr].map((name) => folder.path(name)))
    storing(file, () => fs.truncateSync(file));
  const second = await send();
  return {
    ...second,
    usage: sumUsage([first.usage, second.usage]),
    seconds: first.seconds + second.seconds,
  };
}

function conversationFor(
  { journal: { state }, folder, host }: Uses<'journal' | 'folder' | 'host'>,
  next: NextAttempt,
): Conversation | undefined {
  const isOfStage = (attempt: AttemptRecord): boolean => keyOf(attempt) === keyOf(next.start);
  const own = state.attempts.filter(isOfStage);
  // A follow-up is asked for in so many words, so its first attempt needs no key.
  if (own.length > 0 && !host.config.defaults.continueConversation) return undefined;
  const { parent } = state;
  const inherited = parent && isOfStage(parent.attempt) ? [parent.attempt] : [];
  const found = findConversation([...inherited, ...own], next);
  if (!found || wasTakenOver(folder.dir, found.id)) return undefined;
  if (found.id !== parent?.attempt.session_id) return found;
  const parentDir = path.join(path.dirname(folder.dir), parent.run_id);
  return takeOver(parentDir, found.id, state.run_id) ? found : undefined;
}

/** A history that the API refuses, or that has grown too long, is as good as lost. */
function isLost({ conversationLost, hasWorked, failure }: AgentResult): boolean {
  return conversationLost === true || (!hasWorked && failure?.failure_kind === 'command_failed');
}
