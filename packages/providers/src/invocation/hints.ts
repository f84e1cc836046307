import type { DroppedHint } from '@cli-router/core/internal';
import type { InvocationRequest, Provider } from '../provider.js';

const CLAUDE_ALIAS = /^(?:fable|opus|opusplan|sonnet|haiku)(?:\[1m\])?$/i;

/** The requested model and effort that this provider cannot honour, each with the reason. */
export function droppedHints(
  provider: Provider,
  { model, effort }: Pick<InvocationRequest, 'model' | 'effort'>,
): DroppedHint[] {
  const dropped: DroppedHint[] = [];
  if (model !== undefined) {
    const reason = modelProblem(provider, model);
    if (reason) dropped.push({ field: 'model', value: model, reason });
  }
  if (effort !== undefined) {
    const reason = effortProblem(provider, effort);
    if (reason) dropped.push({ field: 'effort', value: effort, reason });
  }
  return dropped;
}

function modelProblem({ name, fixedModel }: Provider, model: string): string | undefined {
  if (fixedModel !== undefined) return fixedModel;
  if (model.startsWith('-')) return `${name} would read it as a flag`;
  // A tool's own ACP agent may well be an adapter for Claude Code.
  if (name !== 'claude' && name !== 'acp' && CLAUDE_ALIAS.test(model)) {
    return `it is an alias of claude's, which ${name} does not know`;
  }
  return undefined;
}

function effortProblem({ name, efforts, acp }: Provider, effort: string): string | undefined {
  if (acp) return undefined;
  if (efforts.length === 0) return `${name} has no effort flag`;
  return efforts.includes(effort) ? undefined : `${name} takes only ${efforts.join(', ')}`;
}
