import type { ReportedError, Usage } from '@cli-router/core/internal';
import { unwrapError } from '../errors/unwrap.js';
import { activity } from '../output/facts.js';
import type { Json } from '../output/json.js';
import { sum, usageOf } from '../output/usage.js';
import type { Signal } from '../provider.js';
import { ownFailure, readStopReason } from './errors.js';
import { Messages } from './messages.js';
import { describe, ToolCalls } from './tool-calls.js';
import type { AcpHabits, AcpTurn } from './turn.js';

/** What the updates of one turn, and the reply that ends it, add up to. */
export class TurnUpdates {
  readonly calls: ToolCalls;
  readonly #messages = new Messages();
  #cost: number | undefined;
  #reply: Json | undefined;
  #hasCalled = false;
  #hasWorked = false;

  constructor(
    private readonly habits: AcpHabits,
    turn: AcpTurn | undefined,
  ) {
    this.calls = new ToolCalls(turn);
  }

  get hasEnded(): boolean {
    return this.#reply !== undefined;
  }

  get hasWorked(): boolean {
    return this.#hasWorked;
  }

  get answer(): string {
    return this.#messages.answer;
  }

  /** What is wrong with a turn that the agent says is over. */
  get error(): ReportedError | undefined {
    const { error } = this.#messages;
    if (error !== undefined) return unwrapError(error);
    const early = readStopReason(this.#reply?.text('stopReason') ?? 'end_turn');
    const refused = this.calls.denied.at(-1);
    if (early || refused === undefined || this.answer.trim() !== '') return early;
    return ownFailure(`It gave up without an answer when a tool call was refused: ${refused}`);
  }

  /** The cost is that of the whole session. */
  get usage(): Usage {
    const isPartial = this.habits.countsLastCallOnly && this.#hasCalled;
    const tokens = isPartial ? undefined : this.#reply?.at('usage');
    return usageOf({ ...(tokens && countTokens(tokens)), cost: this.#cost });
  }

  /** Takes in the `update` of a `session/update`. One of an unknown kind means nothing. */
  add(update: Json): Signal[] {
    const text = update.text('content.text') ?? '';
    switch (update.text('sessionUpdate')) {
      case 'agent_message_chunk':
        this.#messages.add(text, update.text('messageId'));
        this.#hasWorked ||= this.#messages.error === undefined;
        return this.#messages.show('text', text);
      case 'agent_thought_chunk':
        return this.#messages.show('thinking', text);
      case 'tool_call':
      case 'tool_call_update':
        return this.addCall(update);
      case 'usage_update':
        if (update.text('cost.currency') === 'USD') this.#cost = update.number('cost.amount');
        return [];
      default:
        return [];
    }
  }

  /** Takes in a message about a call, of which a request for permission may be the first. */
  addCall(update: Json): Signal[] {
    if (this.hasEnded) return [];
    const isNew = !this.calls.has(update);
    const call = this.calls.note(update);
    // A sub-agent is a `think` call, and its words may be streamed like the agent's own.
    if (call.kind === 'think' && update.text('status') === 'completed') this.#messages.close();
    if (!isNew) return [];
    this.#hasCalled = this.#hasWorked = true;
    this.#messages.discard();
    return [...this.#messages.flush(), activity('tool', describe(call))];
  }

  end(reply: Json): Signal[] {
    this.#reply = reply;
    return this.#messages.flush();
  }
}

/** Agents differ on whether cached and reasoning tokens are counted apart. The total tells. */
function countTokens(
  usage: Json,
): Record<'input' | 'output' | 'cached', number | null | undefined> {
  const count = (name: string): number | undefined => usage.number(`${name}Tokens`);
  const [input, output, cached] = [count('input'), count('output'), count('cachedRead')];
  const cache = sum(cached, count('cachedWrite')) ?? 0;
  const thought = count('thought') ?? 0;
  const rest = (count('total') ?? 0) - (sum(input, output) ?? 0);
  const isApart = (part: number): boolean => rest === part || rest === cache + thought;
  return {
    input: input === undefined ? null : input + (isApart(cache) ? cache : 0),
    output: output === undefined ? null : output + (isApart(thought) ? thought : 0),
    cached,
  };
}
