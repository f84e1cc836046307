// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { onAbort } from './abort.js';
export { buildEnvironment } from './environment/variables.js';
export { findProgram } from './environment/find-program.js';
export { shellCommand } from './environment/shell-command.js';
export { findKeys, KEY_STARTS } from './redact/key-formats.js';
export { createRedactor, type Secret } from './redact/redactor.js';
export { secretLines } from './redact/spellings.js';
export { findDenials } from './sandbox/denials.js';
export { ruleFor } from './sandbox/policy.js';
export { canOverlay } from './sandbox/trial.js';
export { isSupervised } from './tree/marker.js';
export { processIdentity } from './tree/process-table.js';
