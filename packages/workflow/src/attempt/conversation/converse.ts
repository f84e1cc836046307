import fs from 'node:fs';
import { sumUsage } from '@cli-router/core';
import { storing, type AttemptRecord, type AttemptStart } from '@cli-router/store';
import type { AgentContext, AgentRequest, AgentResult } from '../../agent/agent.js';
import { agentFor } from '../../agent/choose.js';
import type { Uses } from '../../context/context.js';
import type { Outline } from '../../prompt/outline.js';
import { idOf, keyOf, type RunState } from '../../state/run-state.js';
import { accountOf } from './account.js';
import { findConversation, type Conversation } from './find.js';
import { digestsOf, nextMessage } from './message.js';

export interface Turn extends AgentRequest {
  readonly outline: Outline;
  readonly start: AttemptStart;
  /** The stage's earlier work is not in the tree, so no conversation about it is of use. */
  readonly lostWork: boolean;
}

/** Gives an agent only what is new if it can continue a conversation, and else the whole prompt. */
export async function converse(
  context: AgentContext & Uses<'journal'>,
  turn: Turn,
): Promise<AgentResult> {
  const { journal, folder, host } = context;
  const { prepared, place, start, output, outline } = turn;
  const { provider } = prepared;
  const agent = agentFor(prepared);
  const account = accountOf(prepared, place.env);
  if (account === undefined || !provider) return agent.run(context, turn);

  const { cwd } = place;
  const send = (earlier?: Conversation): Promise<AgentResult> => {
    const continues = earlier && { id: earlier.id, usage: earlier.usage };
    const conversation = { account, cwd, holds: digestsOf(outline), continues };
    journal.record({ type: 'prompt_sent', id: idOf(start), conversation });
    const prompt = earlier ? nextMessage(outline, earlier, cwd) : turn.prompt;
    return agent.run(context, { ...turn, prompt, continues });
  };

  const mayContinue = host.config.defaults.continueConversation && !turn.lostWork;
  const attempts = mayContinue ? earlierAttempts(journal.state, start) : [];
  const earlier = findConversation(attempts, { start, provider, account, cwd });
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

function earlierAttempts({ parent, attempts }: RunState, start: AttemptStart): AttemptRecord[] {
  return [...(parent ? [parent.attempt] : []), ...attempts].filter(
    (attempt) => keyOf(attempt) === keyOf(start),
  );
}

/** A history that the API refuses, or that has grown too long, is as good as lost. */
function isLost({ conversationLost, hasWorked, failure }: AgentResult): boolean {
  return conversationLost === true || (!hasWorked && failure?.failure_kind === 'command_failed');
}
