import type { ReportedError } from '@cli-router/core/internal';
import { findTextError } from '../errors/text-error.js';
import { readLog } from '../output/dialect.js';
import type { Signal } from '../output/facts.js';
import { Json } from '../output/json.js';
import { LineSplitter } from '../output/lines.js';
import { Tail } from '../output/tail.js';
import { ownUsage, UNKNOWN_USAGE } from '../output/usage.js';
import type { OutputReader, Provider, ReaderOptions, Reading, Tally } from '../provider.js';
import { ownFailure } from './errors.js';
import type { AcpTurn } from './turn.js';
import { TurnUpdates } from './updates.js';

/** Room for an answer of 32 MB after JSON escaping. */
const MAX_MESSAGE_BYTES = 80 * 1024 * 1024;
const MAX_LOG_LINE_BYTES = 256 * 1024;
/** Every message holds this, so a flood of other lines is never decoded. */
const MARKER = '"jsonrpc"';
const GARBLED = "A value in 'redact_environment_values' is so short that it garbles the protocol";

export interface AcpReaderOptions extends ReaderOptions {
  readonly turn?: AcpTurn | undefined;
  /** Gets the agent's requests and replies, which are the client's to deal with. */
  readonly onMessage?: ((message: unknown) => void) | undefined;
}

/** Reads the agent's side of an ACP connection that has one session and one prompt. */
export class AcpReader implements OutputReader {
  readonly #lines = {
    stdout: new LineSplitter(MAX_MESSAGE_BYTES),
    stderr: new LineSplitter(MAX_LOG_LINE_BYTES),
  };
  readonly #tails = { stdout: new Tail(), stderr: new Tail() };
  #updates: TurnUpdates;
  #sessionId: string | undefined;
  #hasMessages = false;
  #isGarbled = false;

  constructor(
    private readonly provider: Provider,
    private readonly options: AcpReaderOptions,
  ) {
    this.#updates = this.#startTurn();
    this.#sessionId = options.continues?.id;
  }

  /** Whether the agent has replied to the prompt, for better or worse. */
  get hasEnded(): boolean {
    return this.#updates.hasEnded;
  }

  get tally(): Tally {
    const { usage } = this.#updates;
    const earlier = this.options.continues?.usage;
    const cumulative = this.provider.conversations?.cumulative ?? [];
    return {
      counted: earlier ? ownUsage(usage, earlier, cumulative) : usage,
      streamed: UNKNOWN_USAGE,
      calls: 0,
      model: undefined,
      quota: [],
      sessionId: this.#sessionId,
    };
  }

  /** The option to choose in a `session/request_permission`; `undefined` cancels the call. */
  choosePermission(request: unknown): string | undefined {
    return this.#updates.calls.choose(new Json(request));
  }

  push(stream: 'stdout' | 'stderr', chunk: Buffer): readonly Signal[] {
    this.#tails[stream].push(chunk);
    if (stream === 'stdout')
      return this.#lines.stdout.push(chunk, [MARKER]).flatMap(this.#readLine);
    const { log } = this.provider.dialect;
    if (!log || this.hasEnded) return [];
    const facts = this.#lines.stderr.push(chunk, log.markers).flatMap((line) => readLog(log, line));
    return facts.filter((fact) => fact.type === 'retrying');
  }

  finish({ exitCode }: { readonly exitCode: number }): Reading {
    this.#readLine(this.#lines.stdout.flush());
    const { answer, calls, hasWorked } = this.#updates;
    return {
      answer,
      error: this.hasEnded ? this.#updates.error : this.#whyUnfinished(exitCode),
      usage: this.tally.counted,
      sessionId: this.#sessionId,
      denied: calls.denied,
      hasWorked,
    };
  }

  readonly #readLine = (line: string): Signal[] => {
    if (this.#isGarbled || !line.includes(MARKER)) return [];
    const message = Json.parse(line);
    if (!message.at('jsonrpc').exists) {
      // Both sides would otherwise wait for ever for the message that was lost.
      this.#isGarbled = !this.hasEnded && line.startsWith('{') && line.includes('[REDACTED:');
      return this.#isGarbled ? [{ type: 'finished' }] : [];
    }
    this.#hasMessages = true;
    if (message.text('method') === 'session/update') return this.#readUpdate(message.at('params'));
    const signals = message.at('method').exists
      ? this.#readRequest(message)
      : this.#readReply(message);
    if (message.at('id').exists) this.options.onMessage?.(message.value);
    return signals;
  };

  #readUpdate(params: Json): Signal[] {
    this.#sessionId ??= params.text('sessionId');
    if (params.text('sessionId') !== this.#sessionId) return [];
    const signals = this.#updates.add(params.at('update'));
    // Chunks that come late belong to the answer, but must not reopen the turn.
    return this.hasEnded ? [] : signals;
  }

  #readRequest(request: Json): Signal[] {
    const isPermission = request.text('method') === 'session/request_permission';
    return isPermission ? this.#updates.addCall(request.at('params.toolCall')) : [];
  }

  #readReply(reply: Json): Signal[] {
    if (this.hasEnded || reply.at('error').exists) return [];
    const result = reply.at('result');
    if (result.text('stopReason')) return [...this.#updates.end(result), { type: 'finished' }];
    // The prompt has yet to be sent, so any text so far was a greeting, or a loaded session's past.
    this.#updates = this.#startTurn();
    this.#sessionId = result.text('sessionId') ?? this.#sessionId;
    return [];
  }

  #startTurn(): TurnUpdates {
    const { access, turn = access && { access, mayEdit: undefined } } = this.options;
    return new TurnUpdates(this.provider.acp ?? {}, turn);
  }

  #whyUnfinished(exitCode: number): ReportedError {
    if (this.#isGarbled) return ownFailure(GARBLED);
    const output = {
      exitCode,
      stdout: this.#tails.stdout.text(),
      stderr: this.#tails.stderr.text(),
    };
    const { dialect } = this.provider;
    const source = { dialect, prompt: this.options.prompt, isStructured: this.#hasMessages };
    const unexplained = this.#hasMessages
      ? 'It exited before the end of its turn'
      : 'It exited without a word of the Agent Client Protocol';
    return findTextError(output, source) ?? this.#updates.error ?? ownFailure(unexplained);
  }
}
