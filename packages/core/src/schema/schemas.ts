// The entry point from which the build generates the validators and the shipped JSON files.
export { configSchema } from './config-schema.js';
export { planSchema } from './plan-schema.js';
