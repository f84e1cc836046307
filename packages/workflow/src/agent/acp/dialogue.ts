import type { Readable } from 'node:stream';
import type { DroppedHint } from '@cli-router/core/internal';
import {
  AcpReader,
  ownFailure,
  type AcpTurn,
  type Provider,
  type ReaderOptions,
  type Reading,
  type Signal,
  type Tally,
} from '@cli-router/providers/internal';
import { configure } from './configure.js';
import { connect, type Connection } from './connection.js';
import { DialogueFailure, replyTo } from './failure.js';
import { openSession } from './session.js';

/** A program that waits for a login, or is no agent at all, would otherwise never be given up. */
const START_SECONDS = 120;

export interface DialogueOptions extends ReaderOptions {
  readonly provider: Provider;
  readonly turn: AcpTurn;
  readonly cwd: string;
  /** Called when there is nothing more to say, and the process has only to exit. */
  readonly onEnd: () => void;
  readonly startSeconds?: number;
}

/** The client's side of one turn: it opens a session, sends the prompt and answers questions. */
export class Dialogue {
  readonly #reader: AcpReader;
  readonly #connection: Connection;
  readonly #over: Promise<void>;
  #failure: DialogueFailure | undefined;
  #dropped: readonly DroppedHint[] = [];
  #isListening = true;

  constructor(private readonly options: DialogueOptions) {
    this.#connection = connect((request) => this.#reader.choosePermission(request));
    const onMessage = (message: unknown): void => this.#connection.receive(message);
    this.#reader = new AcpReader(options.provider, { ...options, onMessage });
    this.#over = this.#talk();
  }

  get stdin(): Readable {
    return this.#connection.stdin;
  }

  get tally(): Tally {
    return this.#reader.tally;
  }

  push(stream: 'stdout' | 'stderr', chunk: Buffer): readonly Signal[] {
    if (!this.#isListening) return [];
    const signals = this.#reader.push(stream, chunk);
    return this.#failure ? [] : signals;
  }

  /** An agent that is told to stop may end its turn as if all were well, so its later output is ignored. */
  stopListening(): void {
    // The last line may have no line break.
    this.push('stdout', Buffer.from('\n'));
    this.#isListening = false;
    this.#connection.endOutput();
  }

  /** Call it once the process is gone. */
  async finish(end: { readonly exitCode: number }): Promise<Reading> {
    this.stopListening();
    await this.#over;
    const reading = this.#reader.finish(end);
    const error = this.#failure?.reported ?? reading.error;
    return {
      ...reading,
      error,
      // A session that failed before any work may not hold the prompt, so it is not one to continue.
      sessionId: error && !reading.hasWorked ? undefined : reading.sessionId,
      conversationLost: this.#failure?.conversationLost ?? false,
      dropped: this.#dropped,
    };
  }

  async #talk(): Promise<void> {
    const { turn, cwd, startSeconds = START_SECONDS } = this.options;
    const { agent } = this.#connection;
    const timer = setTimeout(() => {
      const message = `It opened no session within ${startSeconds} seconds`;
      this.#end(new DialogueFailure({ message, kind: 'timeout' }));
      this.stopListening();
    }, startSeconds * 1000);
    try {
      const session = await openSession(agent, cwd, turn.continues);
      this.#dropped = await configure(session, turn);
      clearTimeout(timer);
      const prompt = [{ type: 'text' as const, text: turn.prompt }];
      await replyTo(agent.request('session/prompt', { sessionId: session.sessionId, prompt }));
      const unexplained = new DialogueFailure(ownFailure('It gave no reason for ending its turn'));
      this.#end(this.#reader.hasEnded ? undefined : unexplained);
    } catch (error) {
      // Anything else means that the connection is closed, and how the process ended says why.
      if (error instanceof DialogueFailure) this.#end(error);
    } finally {
      clearTimeout(timer);
      this.#connection.endInput();
    }
  }

  #end(failure: DialogueFailure | undefined): void {
    this.#failure ??= failure;
    if (this.#isListening) this.options.onEnd();
  }
}
