export { mostProcessesAtOnce } from './descriptors.js';
export { buildEnvironment, type EnvironmentPolicy } from './environment/build.js';
export { findProgram } from './environment/find-program.js';
export { shellCommand } from './environment/shell-command.js';
export { createRedactor, type Secret } from './redact/redactor.js';
export { createSupervisor } from './supervisor.js';
export { processIdentity } from './tree/identity.js';
export { awaitLeftovers } from './tree/leftovers.js';
export { isSupervised } from './tree/supervised.js';
export type {
  CapturedResult,
  Ending,
  Environment,
  ProcessRequest,
  ProcessResult,
  Redactor,
  Supervisor,
} from './types.js';
