export { mcpRegistration, type Registration } from './mcp/registration.js';
export { serveMcp, type ServeMcpOptions } from './mcp/server.js';
