import {
  didYouMean,
  fillPlaceholders,
  resolvePath,
  RouterError,
  templatesOf,
  varOf,
  varsIn,
  type CommandTool,
  type Place,
  type ProviderTool,
  type Route,
  type Stage,
  type Tool,
} from '@cli-router/core/internal';
import { buildEnvironment, findProgram, type ProcessRequest } from '@cli-router/engine/internal';
import {
  buildInvocation,
  buildProbe,
  identifyProvider,
  providers,
  type Invocation,
  type InvocationRequest,
  type Provider,
} from '@cli-router/providers/internal';

interface LaunchContext
  extends Place, Omit<InvocationRequest, 'model' | 'effort' | 'extraArgs' | 'env' | 'continues'> {
  /** The stage's placeholders. */
  readonly lookup: (name: string) => string | undefined;
  readonly inheritStdin: boolean;
  /** The conversation that a built-in provider is to continue. */
  readonly conversationId?: string | undefined;
  readonly isProbe?: boolean | undefined;
}

/** Everything that it takes to start a route. Building one starts and writes nothing. */
export type Launch = Pick<ProcessRequest, 'command' | 'cwd' | 'env' | 'stdin'> &
  Omit<Invocation, 'args' | 'env' | 'stdin'>;

type Fill = (template: string) => string;

export function buildLaunch(route: Route, context: LaunchContext): Launch {
  const { tool } = route;
  const files: Record<string, string> = {};
  const used = new Set<string>();
  const fill: Fill = (template) =>
    fillPlaceholders(template, (name) => {
      used.add(name);
      if (name === 'prompt') return context.prompt;
      if (name === 'model' || name === 'effort') return route[name] ?? '';
      if (name !== 'prompt_file') return context.lookup(name);
      const file = context.scratchPath('prompt.md');
      files[file] = context.prompt;
      return file;
    });

  const cwd = resolvePath(fill(tool.cwd ?? '.'), context);
  // No shell stands in between, so a CLI would keep its login in a folder that is named `~`.
  const accountVariables = providerOf(tool)?.conversations?.accountVariables ?? [];
  const set = Object.entries(tool.environment.set).map(
    ([name, value]) =>
      [name, fill(accountVariables.includes(name) ? fromHome(value, context) : value)] as const,
  );
  // Some CLIs take their project from PWD, and would then edit the wrong tree.
  const inherited = { ...context.env, ...(context.env.PWD !== undefined && { PWD: cwd }) };
  const env = buildEnvironment(inherited, { ...tool.environment, set: Object.fromEntries(set) });
  if (tool.kind === 'provider') {
    const launch = providerLaunch(tool, route, fill, { cwd, env }, context);
    // What a placeholder has passed on is not asked for again over the protocol.
    const acp = launch.acp && {
      ...launch.acp,
      ...(used.has('model') && { model: undefined }),
      ...(used.has('effort') && { effort: undefined }),
    };
    return { ...launch, acp, files: { ...files, ...launch.files } };
  }
  const command = fillCommand(tool, fill);
  const stdin = commandStdin(tool, context);
  return { command, cwd, env, stdin, files, usageFile: undefined, ...unusedHints(route, used) };
}

/** The provider whose output a tool prints, if we can tell. */
export function providerOf(tool: Tool): Provider | undefined {
  if (tool.kind === 'provider') return providers[tool.provider];
  return identifyProvider({ provider: tool.provider, type: tool.type, program: tool.command[0] });
}

function providerLaunch(
  tool: ProviderTool,
  { model, effort }: Route,
  fill: Fill,
  own: Place,
  context: LaunchContext,
): Launch {
  const provider = providers[tool.provider];
  const { conversationId: id, isProbe } = context;
  const { args, env, stdin, ...rest } = (isProbe ? buildProbe : buildInvocation)(provider, {
    ...context,
    model,
    effort,
    extraArgs: tool.extraArgs.map(fill),
    env: own.env,
    continues: id === undefined ? undefined : { id, cwd: own.cwd },
  });
  const executable = tool.executable && fromHome(tool.executable, context);
  const names = executable === undefined ? provider.programs : ([fill(executable)] as const);
  // An allowlist may leave the tool without the PATH on which its program is.
  const program =
    names.find((name) => findProgram(name, own)) ??
    names.map((name) => findProgram(name, context)).find(Boolean) ??
    names[0];
  return {
    ...rest,
    command: [program, ...args.map(asArgument)],
    cwd: own.cwd,
    env: { ...own.env, ...env },
    stdin: stdin === undefined ? 'closed' : { data: stdin },
  };
}

function fromHome(text: string, place: Place): string {
  return /^~[/\\]/.test(text) ? resolvePath(text, place) : text;
}

function fillCommand(tool: CommandTool, fill: Fill): string[] {
  const isAgent = providerOf(tool) !== undefined;
  const endOfFlags = tool.command.includes('--') ? tool.command.indexOf('--') : Infinity;
  return tool.command.map((template, index) => {
    const argument = asArgument(fill(template));
    // A leading space means nothing to a model, and keeps its CLI from reading text as a flag.
    const turnedFlag = argument.startsWith('-') && !template.startsWith('-') && index < endOfFlags;
    return isAgent && turnedFlag ? ` ${argument}` : argument;
  });
}

/** No argument can hold a NUL, which an earlier answer or a check's output may. */
function asArgument(text: string): string {
  return text.replaceAll('\0', '\uFFFD');
}

function commandStdin({ stdin }: CommandTool, context: LaunchContext): Launch['stdin'] {
  if (stdin === 'prompt') return { data: context.prompt };
  return stdin === 'inherit' && context.inheritStdin ? 'inherit' : 'closed';
}

function unusedHints(
  route: Route,
  used: ReadonlySet<string>,
): Pick<Launch, 'dropped' | 'warnings'> {
  const fields = ['model', 'effort'] as const;
  return {
    dropped: fields.flatMap((field) => {
      const value = route[field];
      if (used.has(field) || value === undefined || value === route.tool[field]) return [];
      return { field, value, reason: `its command has no {${field}} placeholder` };
    }),
    warnings: fields
      .filter((field) => used.has(field) && route[field] === undefined)
      .map((field) => `its command has {${field}}, but no ${field} is set`),
  };
}

export type Vars = ReadonlyMap<string, string>;

/** The text for a placeholder such as `vars.name`; `undefined` for any other. */
export function valueOfVar(vars: Vars, placeholder: string): string | undefined {
  const name = varOf(placeholder);
  return name === undefined ? undefined : vars.get(name);
}

/** The variables that a stage's prompt and its tools use. */
export function varsUsedBy(stage: Stage, tools: readonly Tool[]): string[] {
  return [stage.briefing, stage.template, ...tools.flatMap(templatesOf)].flatMap(varsIn);
}

/** @throws {RouterError} that names each of the `used` variables that has no value. */
export function requireVars(used: ReadonlySet<string>, vars: Vars): void {
  const lines = [...used]
    .filter((name) => !vars.has(name))
    .map((name) => {
      const unused = [...vars.keys()].filter((other) => !used.has(other));
      return `{vars.${name}} is not set. Give --var ${name}=VALUE, or add it to the config's 'vars'.${didYouMean(name, unused)}`;
    });
  if (lines.length > 0) throw new RouterError('usage', lines.join('\n'));
}
