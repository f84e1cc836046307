import { buildInvocation, type InvocationRequest, providers } from '../src/index.js';

export type Name = keyof typeof providers;
export const names = Object.keys(providers) as Name[];

/** Those that take a model on their command line. */
export const withModelFlag = names.filter(
  (name) => !providers[name].acp && !providers[name].fixedModel,
);

export const request = (fields: Partial<InvocationRequest> = {}): InvocationRequest => ({
  prompt: 'Tidy up',
  access: 'edit',
  model: undefined,
  effort: undefined,
  extraArgs: [],
  failFast: false,
  scratchPath: (file) => `/scratch/${file}`,
  ...fields,
});

export const build = (name: Name, fields: Partial<InvocationRequest> = {}) =>
  buildInvocation(providers[name], request(fields));
