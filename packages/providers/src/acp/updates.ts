import type { ReportedError, Usage } from '@cli-router/core/internal';
import { unwrapError } from '../errors/unwrap.js';
import { activity, type ActivityKind, type Signal } from '../output/facts.js';
import type { Json } from '../output/json.js';
import { sum, usageOf, type Counts } from '../output/usage.js';
import { ownFailure, readStopReason } from './errors.js';
import { describe, ToolCalls } from './tool-calls.js';
import type { AcpHabits, AcpTurn } from './turn.js';

/** Added to the prompts of an agent that `failsSilently`. */
export const CLOSING_REQUEST =
  'When the whole task is done, and only then, end your answer with the line "STATUS: DONE".';
const CLOSING = /^[^\w\n]*STATUS[^\w\n]+DONE[^\w\n]*$/m;
const QUESTION = /^[^\w\n]*QUESTION[^\w\n]*:/m;

/** How gptme marks the reason why it cancels a turn. */
const WARNING_SIGN = /^⚠\uFE0F? */;

/** What the updates of one turn, and the reply that ends it, add up to. */
export class TurnUpdates {
  readonly calls: ToolCalls;
  readonly #messages: Messages;
  #cost: number | undefined;
  #reply: Json | undefined;
  #hasCalled = false;
  #hasWorked = false;

  constructor(
    private readonly habits: AcpHabits,
    private readonly turn: Pick<AcpTurn, 'access' | 'mayEdit' | 'isProbe'> | undefined,
  ) {
    this.#messages = new Messages(habits.failureMessage);
    this.calls = new ToolCalls(turn);
  }

  get hasEnded(): boolean {
    return this.#reply !== undefined;
  }

  get hasWorked(): boolean {
    return this.#hasWorked;
  }

  /** The closing line is for the router, and would spoil an answer that is a file or JSON. */
  get answer(): string {
    const { answer } = this.#messages;
    return this.habits.failsSilently ? answer.replace(CLOSING, '').trimEnd() || answer : answer;
  }

  /** What is wrong with a turn that the agent says is over. */
  get error(): ReportedError | undefined {
    const { error, lastChunk } = this.#messages;
    // Some set it as a quotation in Markdown.
    if (error !== undefined) return unwrapError(error.replace(/^> ?|\*\*|```/gm, ''));
    const reason = this.#reply?.text('stopReason') ?? 'end_turn';
    if (reason === 'cancelled' && WARNING_SIGN.test(lastChunk))
      return unwrapError(lastChunk.replace(WARNING_SIGN, ''));
    return readStopReason(reason) ?? this.#missingAnswer();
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
        if (this.habits.greeting?.test(text)) return [];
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

  /** A silent failure has no kind, so that a probe can tell whether the provider is at fault. */
  #missingAnswer(): ReportedError | undefined {
    const { answer } = this.#messages;
    const isBlank = answer.trim() === '';
    const refused = this.calls.denied.at(-1);
    if (isBlank && refused !== undefined)
      return ownFailure(`It gave up without an answer when a tool call was refused: ${refused}`);
    if (!this.habits.failsSilently) return undefined;
    if (isBlank) return { message: 'Its turn was over before it had said anything' };
    if (!this.turn || this.turn.isProbe || CLOSING.test(answer) || QUESTION.test(answer))
      return undefined;
    return { message: 'Its answer lacks the last line "STATUS: DONE"' };
  }
}

/** Agents differ on whether cached and reasoning tokens are counted apart. The total tells. */
function countTokens(usage: Json): Counts {
  const count = (name: string): number | undefined => usage.number(`${name}Tokens`);
  const input = count('input');
  const output = count('output');
  const cached = count('cachedRead');
  const cache = sum(cached, count('cachedWrite')) ?? 0;
  const thought = count('thought') ?? 0;
  const rest = (count('total') ?? 0) - (sum(input, output) ?? 0);
  const isApart = (part: number): boolean => rest === part || rest === cache + thought;
  return {
    input: input === undefined ? null : input + (isApart(cache) ? cache : 0),
    output: output === undefined ? null : output + (isApart(thought) ? thought : 0),
    cached,
    written: count('cachedWrite'),
  };
}

const MAX_ANSWER_LENGTH = 64 * 1024 * 1024;
const MAX_LINE_LENGTH = 2000;
const ERROR_LABEL = 'Error: ';

/** Joins chunks of text into messages. The answer is the last message. */
class Messages {
  #text = '';
  /** The last chunk, or all of the last ones that report a failure. */
  #ending = '';
  #id: string | undefined;
  #isClosed = false;
  #line: { readonly kind: ActivityKind; readonly text: string } | undefined;

  constructor(private readonly failureMessage?: RegExp) {}

  get answer(): string {
    return this.#text;
  }

  get lastChunk(): string {
    return this.#ending;
  }

  /** Some agents report a failed request as the model's words, and end the turn as usual. */
  get error(): string | undefined {
    return [this.#ending, this.#text.trimStart()].find((text) => this.#isFailure(text));
  }

  add(chunk: string, id: string | undefined): void {
    if (chunk === '') return;
    if (this.#isClosed || (id !== undefined && id !== this.#id)) {
      if (chunk.trim() === '') return;
      this.discard();
    }
    this.#id = id ?? this.#id;
    const words = chunk.trimStart();
    const goesOn = [this.#ending, words].every((text) => this.failureMessage?.test(text));
    if (words !== '') this.#ending = goesOn ? this.#ending + words : words;
    if (this.#text.length < MAX_ANSWER_LENGTH) this.#text += chunk;
  }

  /** What has been said so far is not the answer. */
  discard(): void {
    this.#text = this.#ending = '';
    this.#isClosed = false;
  }

  /** What has been said so far is the answer only if nothing follows. */
  close(): void {
    this.#isClosed = true;
  }

  /** A chunk may be one syllable, so text is shown a line at a time. */
  show(kind: ActivityKind, chunk: string): Signal[] {
    const earlier = this.#line?.kind === kind ? [] : this.flush();
    const text = (this.#line?.text ?? '') + chunk;
    const end = text.length > MAX_LINE_LENGTH ? text.length : text.lastIndexOf('\n') + 1;
    this.#line = { kind, text: text.slice(end) };
    return [...earlier, activity(kind, text.slice(0, end).trim())];
  }

  /** The line that `show` is holding back. */
  flush(): Signal[] {
    const line = this.#line;
    this.#line = undefined;
    return line?.text.trim() ? [activity(line.kind, line.text.trim())] : [];
  }

  #isFailure(text: string): boolean {
    return text.startsWith(ERROR_LABEL) || Boolean(this.failureMessage?.test(text));
  }
}
