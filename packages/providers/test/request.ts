import { buildInvocation, type InvocationRequest, providers } from '../src/index.js';

export type Name = keyof typeof providers;
export const names = Object.keys(providers) as Name[];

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
