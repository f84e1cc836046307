import { PassThrough, type Readable } from 'node:stream';
import { client, type AnyMessage, type ClientContext } from '@agentclientprotocol/sdk';
import type { DroppedHint } from '@cli-router/core/internal';
import {
  AcpReader,
  Json,
  ownFailure,
  type AcpTurn,
  type Provider,
  type ReaderOptions,
  type Reading,
  type Signal,
  type Tally,
} from '@cli-router/providers/internal';
import { DialogueFailure, openSession, replyTo } from './session.js';
import { configure } from './settings.js';

/** A program that waits for a login, or is no agent at all, would otherwise never be given up. */
const START_SECONDS = 120;

interface DialogueOptions extends ReaderOptions {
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

/** The SDK's client, joined to a process that the engine runs. */
interface Connection {
  readonly agent: ClientContext;
  /** For the process's stdin. */
  readonly stdin: Readable;
  /** Takes in a request or a reply that the process printed. */
  receive(message: unknown): void;
  /** No more will come. A request that what has come does not answer is rejected. */
  endOutput(): void;
  /** Closes the process's stdin, which asks it to exit. */
  endInput(): void;
}

/**
 * It offers no files and no terminal, so a request for them gets "method not found".
 * `choose` gives the option that answers a request for permission.
 */
function connect(choose: (request: unknown) => string | undefined): Connection {
  const stdin = new PassThrough();
  const awaited = new Set<unknown>();
  let inbox: ReadableStreamDefaultController<AnyMessage> | undefined;

  const readable = new ReadableStream<AnyMessage>({
    start: (controller) => void (inbox = controller),
    cancel: () => (inbox = undefined),
  });
  const writable = new WritableStream<AnyMessage>({
    write(message) {
      if ('method' in message && 'id' in message) awaited.add(message.id);
      if (stdin.writable) stdin.write(`${JSON.stringify(message)}\n`);
    },
  });
  const { agent } = client({ name: 'cli-router' })
    // Unparsed, since a call of a kind that the SDK does not know must be refused, not fail.
    .onRequest('session/request_permission', choose, ({ params: optionId }) => ({
      outcome:
        optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId },
    }))
    .connect({ readable, writable });

  return {
    agent,
    stdin,
    receive(message) {
      const fields = new Json(message);
      // The SDK would complain of a reply to nothing, on the console.
      if (fields.at('method').exists || awaited.delete(fields.at('id').value)) {
        inbox?.enqueue(message as AnyMessage);
      }
    },
    endOutput() {
      inbox?.close();
      inbox = undefined;
    },
    endInput: () => stdin.end(),
  };
}
