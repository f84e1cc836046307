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
export type { PathAccess, PathRule, SandboxPolicy } from './sandbox/policy.js';
export type { Confinement, Sandbox, SandboxName } from './sandbox/sandbox.js';
export { findSandbox, type NoSandbox } from './sandbox/trial.js';
