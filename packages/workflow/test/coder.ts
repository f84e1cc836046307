import { p } from './run.js';

export const EDIT = { write: { 'app.txt': 'NEW\n' }, out: 'Done.' };

/** A repository, a stage `coder` on the agent `a`, and for each of `later` its acts and a stage. */
export function coder({ acts = [EDIT], stage, defaults, files, later = {} } = {}) {
  for (const [name, text] of Object.entries({ 'app.txt': 'old\n', ...files })) p.write(name, text);
  const more = Object.entries(later);
  const tools = more.map(([name, [act]]) => [name, p.agent(name, ...[act].flat())]);
  p.configure(
    { a: p.agent('a', ...acts), ...Object.fromEntries(tools) },
    [
      { id: 'coder', tool: 'a', ...stage },
      ...more.map(([id, [, rest]]) => ({ id, tool: id, ...rest })),
    ],
    { defaults: { briefing: true, ...defaults } },
  );
  p.commitAll();
}

/** Stand-in agents report no cost, so that caution is left out. */
export const codes = ({ cautions }) =>
  cautions.map(({ code }) => code).filter((code) => code !== 'cost_unknown');
export const kinds = ({ stages }) => stages.map(({ failure_kind }) => failure_kind);
