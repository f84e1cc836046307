export { buildInvocation } from './invocation/build.js';
export { createOutputReader } from './output/reader.js';
export type {
  ActivityKind,
  Invocation,
  InvocationRequest,
  OutputReader,
  Probe,
  ProbeOutput,
  Provider,
  Reading,
  Signal,
} from './provider.js';
export { identifyProvider, providers } from './registry.js';
