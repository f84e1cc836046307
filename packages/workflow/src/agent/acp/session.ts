import { PROTOCOL_VERSION, RequestError, type ClientContext } from '@agentclientprotocol/sdk';
import { ROUTER_VERSION, type ReportedError } from '@cli-router/core/internal';
import { Json, ownFailure, readRpcError } from '@cli-router/providers/internal';

export interface AcpSession {
  readonly agent: ClientContext;
  readonly sessionId: string;
  /** The reply that opened it, which says what can be chosen. The SDK does not check replies. */
  readonly opened: Json;
}

/** Greets the agent, and begins a session or takes up the one that `continues` names. */
export async function openSession(
  agent: ClientContext,
  cwd: string,
  continues: string | undefined,
): Promise<AcpSession> {
  const capabilities = await greet(agent);
  if (continues !== undefined) return reopen(agent, cwd, continues, capabilities);
  const opened = new Json(await replyTo(agent.request('session/new', { cwd, mcpServers: [] })));
  const sessionId = opened.text('sessionId');
  if (sessionId === undefined) throw new DialogueFailure(ownFailure('It gave its session no id'));
  return { agent, sessionId, opened };
}

async function greet(agent: ClientContext): Promise<Json> {
  const request = agent.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
    clientInfo: { name: 'cli-router', version: ROUTER_VERSION },
  });
  const reply = new Json(await replyTo(request));
  const version = reply.number('protocolVersion') ?? PROTOCOL_VERSION;
  if (version === PROTOCOL_VERSION) return reply.at('agentCapabilities');
  const problem = `It speaks version ${version} of the Agent Client Protocol, not ${PROTOCOL_VERSION}`;
  throw new DialogueFailure(ownFailure(problem));
}

/** Agents have no one way to say that a session is gone, so any refusal is taken to mean that. */
async function reopen(
  agent: ClientContext,
  cwd: string,
  sessionId: string,
  capabilities: Json,
): Promise<AcpSession> {
  // The second replays the whole history. Some agents offer the first, and then do not have it.
  const methods = [
    ...(capabilities.at('sessionCapabilities.resume').exists ? ['session/resume' as const] : []),
    ...(capabilities.boolean('loadSession') ? ['session/load' as const] : []),
  ];
  let reason = 'it does not keep sessions';
  for (const method of methods) {
    const outcome = await replyOrRefusal(agent.request(method, { sessionId, cwd, mcpServers: [] }));
    if ('reply' in outcome) return { agent, sessionId, opened: new Json(outcome.reply) };
    reason = outcome.refusal.message;
  }
  throw new DialogueFailure(ownFailure(`It cannot continue its conversation: ${reason}`), true);
}

/** Ends the dialogue with an agent. */
export class DialogueFailure extends Error {
  constructor(
    readonly reported: ReportedError,
    /** The agent cannot go on with the session that it was to continue. */
    readonly conversationLost = false,
  ) {
    super(reported.message);
  }
}

/** The agent's reply to a request, or the error with which it refused. Any other failure is thrown. */
export async function replyOrRefusal<Reply>(
  request: Promise<Reply>,
): Promise<{ readonly reply: Reply } | { readonly refusal: ReportedError }> {
  try {
    return { reply: await request };
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    const refusal = readRpcError(error);
    // Doing without what was asked for would not get past this.
    if (refusal.kind === 'auth_required') throw new DialogueFailure(refusal);
    return { refusal };
  }
}

export async function replyTo<Reply>(request: Promise<Reply>): Promise<Reply> {
  const outcome = await replyOrRefusal(request);
  if ('refusal' in outcome) throw new DialogueFailure(outcome.refusal);
  return outcome.reply;
}
