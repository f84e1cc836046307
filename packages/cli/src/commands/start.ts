import fs from 'node:fs';
import { quoteShellWord, resolvePath, RouterError, START_OPTIONS } from '@cli-router/core/internal';
import {
  describeCommands,
  previewRun,
  runWorkflow,
  type RoutePreview,
  type RunOptions,
} from '@cli-router/workflow/internal';
import { optionsOf } from '../args/option.js';
import { runDetached } from '../background/run-detached.js';
import type { Context, Outcome } from '../context.js';
import type { RUN_OPTIONS } from '../declarations/options.js';
import { givenPrompt } from '../run/prompt-file.js';
import { runInTerminal, runSettings } from '../run/run-in-terminal.js';
import { planOption } from './check.js';

/** `run`, `plan` and `implement`. */
export async function start(context: Context<typeof RUN_OPTIONS>): Promise<Outcome> {
  const { options } = context;
  const [operand] = context.operands;
  const command = context.command as NonNullable<RunOptions['command']>;
  refuseConflicts(context);
  const scope = await context.scope();
  context.report(mistakenPlan(context));
  const request = {
    ...runSettings(options),
    ...optionsOf(START_OPTIONS, options),
    command,
    plan: await planOption(context),
    prompt: await givenPrompt(context, operand),
  };
  if (options.detach && !options['dry-run'])
    return runDetached(context, { type: 'run', options: { ...scope, ...request } });
  if (!options['dry-run'])
    return runInTerminal(context, (host) => runWorkflow({ ...host, ...request }));

  const preview = previewRun({ ...scope, ...request });
  context.report(preview.warnings);
  const edits = preview.routes.some(({ access }) => access === 'edit');
  const lines = [
    ...preview.routes.flatMap(routeLines),
    ...(edits ? describeCommands(preview) : []),
  ];
  return { receipt: { ...preview }, lines };
}

function mistakenPlan({ command, options, operands, here }: Context<typeof RUN_OPTIONS>): string[] {
  const [prompt = ''] = operands;
  const isSuspect = command === 'run' && options.plan === undefined && /\.ya?ml$/i.test(prompt);
  return isSuspect && fs.existsSync(resolvePath(prompt, here))
    ? [`the prompt is only the name '${prompt}'. To run that file as a plan: --plan ${prompt}`]
    : [];
}

function refuseConflicts({ command, options, operands }: Context<typeof RUN_OPTIONS>): void {
  const { plan, workflow, 'prompt-file': promptFile } = options;
  const refuse = (message: string): never => {
    throw new RouterError('usage', message);
  };
  if (plan !== undefined && workflow !== undefined) refuse('Give --plan or --workflow, not both.');
  if (plan === '-' && promptFile === '-')
    refuse('The plan and the prompt cannot both come from stdin.');
  const hasInput = (operands[0] ?? promptFile ?? plan) !== undefined;
  if (!hasInput && command !== 'implement' && !options['dry-run'])
    refuse(
      `'${command}' needs a prompt, such as: cli-router ${command} "Add a health check endpoint"`,
    );
}

function routeLines(route: RoutePreview): string[] {
  const after = route.depends_on.length > 0 ? `, after ${route.depends_on.join(', ')}` : '';
  return [
    `${route.race_key ?? route.stage_id}: ${describe(route)} (${route.source}), ${route.access}${after}`,
    `  $ ${route.command.map(quoteShellWord).join(' ')}`,
    ...route.fallbacks.flatMap((fallback) => [
      `  fallback: ${describe(fallback)}, on ${fallback.on.join(', ')}`,
      `    $ ${fallback.command.map(quoteShellWord).join(' ')}`,
    ]),
  ];
}

function describe(route: Pick<RoutePreview, 'tool' | 'model' | 'effort'>): string {
  const { tool, model, effort } = route;
  return [tool, model && `model ${model}`, effort && `effort ${effort}`].filter(Boolean).join(', ');
}
