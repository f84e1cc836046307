// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { ownFailure, readRpcError } from './acp/errors.js';
export { AcpReader } from './acp/reader.js';
export { footprintOf, MODEL_KEYS, type Footprint } from './footprint.js';
export { PROBE_PROMPT } from './invocation/build.js';
export type { Pieces } from './output/dialect.js';
export { Json } from './output/json.js';
export { LineSplitter } from './output/lines.js';
export { piecesOf } from './output/reader.js';
export { hasTokens } from './output/usage.js';
export { identifyProvider } from './registry.js';
