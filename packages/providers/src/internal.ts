export { ownFailure, readRpcError } from './acp/errors.js';
export { AcpReader } from './acp/reader.js';
export { Json } from './output/json.js';
