export type { AcpHabits, AcpTurn } from './acp/turn.js';
export { canContinue, type ConversationPlace } from './conversation.js';
export { buildInvocation, buildProbe } from './invocation/build.js';
export type { ActivityKind, Signal } from './output/facts.js';
export { createOutputReader } from './output/reader.js';
export type {
  Conversations,
  Flag,
  Invocation,
  InvocationRequest,
  OutputReader,
  Probe,
  ProbeOutput,
  ProbeRequest,
  Provider,
  ReaderOptions,
  Reading,
  Syntax,
  Tally,
} from './provider.js';
export type { LogSearch, SessionLog, SessionLogEntry } from './session-log.js';
export { providers } from './registry.js';
