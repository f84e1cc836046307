export { buildInvocation } from './invocation/build.js';
export { createOutputReader } from './output/reader.js';
export type {
  ActivityKind,
  Flag,
  Invocation,
  InvocationRequest,
  OutputReader,
  Probe,
  ProbeOutput,
  Provider,
  Reading,
  Signal,
  Syntax,
} from './provider.js';
export { identifyProvider, providers, type ToolIdentity } from './registry.js';
