import type { DroppedHint } from '@cli-router/core/internal';
import type { Invocation, InvocationRequest, ProbeRequest, Provider } from '../provider.js';

const CLAUDE_ALIAS = /^(?:fable|opus|opusplan|sonnet|haiku)(?:\[1m\])?$/i;

export const PROBE_PROMPT = 'Reply with OK';

/** Everything needed to start a built-in provider, apart from the path of its program. */
export function buildInvocation(provider: Provider, request: InvocationRequest): Invocation {
  const dropped = droppedHints(provider, request);
  const honoured = (field: DroppedHint['field']): string | undefined =>
    dropped.some((hint) => hint.field === field) ? undefined : request[field];

  const launch = provider.launch({
    ...request,
    prompt: asPlainText(request.prompt),
    model: honoured('model'),
    effort: honoured('effort'),
  });
  const unguarded = request.access === 'read-only' && !provider.supports.readOnly;

  return {
    args: launch.args,
    // Claude Code refuses to start under this variable, and any agent may go on to start it.
    env: { CLAUDECODE: undefined, ...launch.env },
    stdin: launch.stdin,
    files: launch.files ?? {},
    usageFile: launch.usageFile,
    sessionId: launch.sessionId,
    acp: launch.acp,
    dropped,
    warnings: [
      ...(unguarded ? [`${whyUnguarded(provider)}, so it may edit files`] : []),
      ...(launch.warnings ?? []),
    ],
  };
}

/**
 * The cheapest billed request that shows whether a provider works: `PROBE_PROMPT`, with no tools.
 * It keeps the tool's extra arguments, which may choose the account or the API.
 */
export function buildProbe(provider: Provider, request: ProbeRequest): Invocation {
  const { model, extraArgs, scratchPath, env } = request;
  const probe = {
    prompt: PROBE_PROMPT,
    access: 'read-only',
    effort: undefined,
    failFast: true,
  } as const;
  const launch = provider.launchProbe ?? provider.launch;
  return buildInvocation({ ...provider, launch }, { model, extraArgs, scratchPath, env, ...probe });
}

function whyUnguarded({ name, readOnlyUnmeasured }: Provider): string {
  return readOnlyUnmeasured ? 'read-only was not measured for it' : `${name} has no read-only mode`;
}

/** The CLIs run a leading `/word` as a command of their own, and exit 0 without asking the model. */
function asPlainText(prompt: string): string {
  return /^\s*\//.test(prompt) ? `Request:\n${prompt}` : prompt;
}

/** The requested model and effort that this provider cannot honour, each with the reason. */
function droppedHints(
  provider: Provider,
  { model, effort }: Pick<InvocationRequest, 'model' | 'effort'>,
): DroppedHint[] {
  const drop = (field: DroppedHint['field'], value: string, reason?: string): DroppedHint[] =>
    reason ? [{ field, value, reason }] : [];
  return [
    ...(model === undefined ? [] : drop('model', model, modelProblem(provider, model))),
    ...(effort === undefined ? [] : drop('effort', effort, effortProblem(provider, effort))),
  ];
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
