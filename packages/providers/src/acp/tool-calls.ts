import { oneLine } from '@cli-router/core/internal';
import type { Json } from '../output/json.js';
import type { AcpTurn } from './turn.js';

const READING_KINDS = new Set<string | undefined>(['read', 'search', 'think', 'fetch']);
const MAX_CALLS = 1000;
const MAX_DENIED_CALLS = 50;
const MAX_TITLE_LENGTH = 120;

export interface ToolCall {
  readonly kind: string | undefined;
  readonly title: string | undefined;
}

/** The tool calls of one turn. A message about a call gives only the fields that have changed. */
export class ToolCalls {
  readonly #calls = new Map<string | undefined, ToolCall>();
  readonly #denied = new Set<string>();

  constructor(private readonly turn?: Pick<AcpTurn, 'access' | 'mayEdit'>) {}

  get denied(): string[] {
    return [...this.#denied];
  }

  has(message: Json): boolean {
    return this.#calls.has(message.text('toolCallId'));
  }

  /** Takes in a message about a call, and gives all that is known of that call. */
  note(message: Json): ToolCall {
    const id = message.text('toolCallId');
    const earlier = this.#calls.get(id);
    const title = message.text('title');
    const call = {
      kind: message.text('kind') ?? earlier?.kind,
      title: title ? oneLine(title, MAX_TITLE_LENGTH) : earlier?.title,
    };
    this.#calls.set(id, call);
    if (this.#calls.size > MAX_CALLS) this.#calls.delete(this.#calls.keys().next().value);
    // An agent whose own settings withhold a tool does not ask: the call just fails.
    if (message.text('status') === 'failed' && !this.#allows(call)) this.#deny(call);
    return call;
  }

  /** The option to choose in a `session/request_permission`; `undefined` cancels the call. */
  choose(request: Json): string | undefined {
    const call = this.note(request.at('toolCall'));
    const options = request.items('options');
    const option = (kind: string): string | undefined =>
      options.find((each) => each.text('kind') === kind)?.text('optionId');
    // An agent may save an `always` in the user's settings, or take it for more than was asked.
    const lasting = this.turn?.access === 'edit' ? option('allow_always') : undefined;
    const allowing = this.#allows(call) ? (option('allow_once') ?? lasting) : undefined;
    if (allowing === undefined) this.#deny(call);
    return allowing ?? option('reject_once');
  }

  #allows({ kind, title = '' }: ToolCall): boolean {
    if (this.turn?.access !== 'read-only') return true;
    return READING_KINDS.has(kind) && !this.turn.mayEdit?.test(title);
  }

  #deny(call: ToolCall): void {
    if (this.#denied.size < MAX_DENIED_CALLS) this.#denied.add(describe(call));
  }
}

export function describe({ title, kind }: ToolCall): string {
  return title ?? kind ?? 'tool';
}
