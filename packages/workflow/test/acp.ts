import { fileURLToPath } from 'node:url';
import { p } from './run.js';

const STAND_IN = fileURLToPath(new URL('../../../test/support/acp-stand-in.cjs', import.meta.url));

/** Installs an ACP agent that follows `scripts` in turn, and returns a tool that runs it. */
export function acpAgent(name, ...scripts) {
  p.write(`${p.root}/${name}.json`, scripts);
  p.write(`${p.root}/${name}.heard`, '');
  p.install(name, `#!/bin/sh\nexec node '${STAND_IN}' '${p.root}' ${name} "$@"\n`);
  return { acp: [name] };
}

/** The stage `s` on the ACP tool `a`. */
export function acpStage(script, { tool = {}, stage = {}, defaults = {} } = {}) {
  const tools = { a: { ...acpAgent('a', ...[script].flat()), ...tool }, b: p.agent('b') };
  p.configure(tools, [{ id: 's', tool: 'a', ...stage }], {
    defaults: { briefing: false, ...defaults },
  });
}

export const heard = (name = 'a') =>
  p
    .read(`${p.root}/${name}.heard`)
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

export const asked = (method, name = 'a') =>
  heard(name).flatMap((message) => (message.method === method ? message.params : []));

export const refusal = (message, code = -32603, data = undefined) => [
  { error: { code, message, data } },
];

export const select = (id, category, currentValue, values) => ({
  ...{ id, name: id, category, currentValue, type: 'select' },
  options: values.map((value) => ({ value, name: `The ${value}` })),
});
