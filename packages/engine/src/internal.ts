// For sibling packages. Only what index.ts exports is promised to stay.
export * from './index.js';
export { buildEnvironment, type EnvironmentPolicy } from './environment/build.js';
export { findProgram } from './environment/find-program.js';
export { shellCommand } from './environment/shell-command.js';
export { createRedactor, type Secret } from './redact/redactor.js';
export { processIdentity } from './tree/process-table.js';
export { isSupervised } from './tree/marker.js';
export { findDenials, type Denial } from './sandbox/denials.js';
export { findKeys, KEY_STARTS } from './redact/key-formats.js';
export { secretLines } from './redact/spellings.js';
export { isMasked, ruleFor } from './sandbox/policy.js';
