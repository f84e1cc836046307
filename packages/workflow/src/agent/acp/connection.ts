import { PassThrough, type Readable } from 'node:stream';
import { client, type AnyMessage, type ClientContext } from '@agentclientprotocol/sdk';
import { Json } from '@cli-router/providers/internal';

/** The SDK's client, joined to a process that the engine runs. */
export interface Connection {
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
export function connect(choose: (request: unknown) => string | undefined): Connection {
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
