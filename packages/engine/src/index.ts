export { mostProcessesAtOnce } from './descriptors.js';
export { createSupervisor } from './supervisor.js';
export { awaitLeftovers } from './tree/leftovers.js';
export type {
  CapturedResult,
  Ending,
  Environment,
  ProcessRequest,
  ProcessResult,
  Redactor,
  Supervisor,
} from './types.js';
