export { mostProcessesAtOnce } from './descriptors.js';
export { createSupervisor } from './supervisor.js';
export { awaitLeftovers } from './tree/end-tree.js';
export type {
  CapturedResult,
  ProcessEnding,
  Environment,
  ProcessRequest,
  ProcessResult,
  Redactor,
  Supervisor,
} from './types.js';
export type { Layer, PathAccess, PathRule, SandboxPolicy } from './sandbox/policy.js';
export type { Confinement, Sandbox, SandboxName } from './sandbox/sandbox.js';
export { findSandbox, type NoSandbox } from './sandbox/trial.js';
