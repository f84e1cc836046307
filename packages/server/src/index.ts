export { mcpRegistration, type Registration } from './mcp/registration.js';
export { serveMcp, type ServeMcpOptions } from './mcp/server.js';
export { readServerAddress, type ServerAddress } from './http/address-file.js';
export { startServer, type ServerOptions, type TaskServer } from './http/start-server.js';
export { startReview, type Review, type ReviewOptions } from './review/start-review.js';
