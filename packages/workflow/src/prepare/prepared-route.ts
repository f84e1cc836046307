import path from 'node:path';
import {
  digest,
  type Access,
  type DroppedHint,
  type Place,
  type Route,
} from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import { identifyProvider, type Provider } from '@cli-router/providers/internal';
import { buildLaunch, providerOf, valueOfVar, type Launch, type Vars } from './launch.js';

/** A route, with what is known of it before it runs. */
export interface PreparedRoute {
  readonly route: Route;
  readonly name: string;
  readonly provider: Provider | undefined;
  /** What the records say: the provider's label, and the hints that are really passed on. */
  readonly labels: Readonly<Record<'provider' | 'model' | 'effort', string | null>>;
  /** Routes with the same digest here share a subscription, whatever their models. */
  readonly account: string;
  /** With the placeholders that depend on the run left in. */
  readonly command: readonly string[];
  readonly dropped: readonly DroppedHint[];
  readonly warnings: readonly string[];
  /** Its CLI holds it to the stage's access. Any route may edit. */
  readonly enforcesAccess: boolean;
  /** Says how to get its program; `undefined` if that is there. */
  readonly whyMissing: () => string | undefined;
}

export interface RoutePlace extends Place {
  readonly vars: Vars;
}

/** A route's launch, with the placeholders that depend on a run left in. */
export function previewLaunch(
  route: Route,
  access: Access,
  { cwd, env, vars }: RoutePlace,
): Launch {
  return buildLaunch(route, {
    cwd,
    env,
    access,
    prompt: '{prompt}',
    lookup: (name) => (name === 'target_root' ? cwd : valueOfVar(vars, name)),
    failFast: false,
    inheritStdin: false,
    scratchPath: (name) => path.join('<private>', name),
  });
}

export function prepareRoute(route: Route, access: Access, place: RoutePlace): PreparedRoute {
  const { tool } = route;
  const launch = previewLaunch(route, access, place);
  const { command, dropped } = launch;
  const provider = providerOf(tool);
  const honoured = (field: 'model' | 'effort'): string | null => {
    if (!dropped.some((hint) => hint.field === field)) return route[field] ?? null;
    return tool.kind === 'command' ? (tool[field] ?? null) : null;
  };
  const [program = ''] = command;
  return {
    route,
    name: tool.name,
    provider,
    labels: {
      provider: tool.kind === 'provider' ? tool.provider : (tool.provider ?? tool.type ?? null),
      model: honoured('model'),
      effort: honoured('effort'),
    },
    account: accountOf(route, launch, provider),
    command,
    dropped,
    warnings: [...dropped.map(describeDropped), ...launch.warnings],
    // A provider warns whenever its read-only mode is missing, or cannot be set.
    enforcesAccess: access === 'edit' || (tool.kind === 'provider' && launch.warnings.length === 0),
    whyMissing: () => {
      if (findProgram(program, launch) !== undefined) return undefined;
      return `'${program}' is not installed.${provider ? ` To install it: ${provider.install}` : ''}`;
    },
  };
}

function accountOf({ tool }: Route, { command, env }: Launch, provider?: Provider): string {
  const variables = ['HOME', ...(provider?.conversations?.accountVariables ?? [])];
  const choices = [
    provider?.name,
    command[0],
    tool.kind === 'provider' ? tool.extraArgs : [],
    variables.map((name) => env[name] ?? ''),
    provider?.apiKeyVariables.some((name) => env[name]),
  ];
  return digest(JSON.stringify(choices), 16);
}

/** Whether a budget can count on the route to tell its tokens or its cost. */
export function tellsSpending({ provider, command: [program, ...args] }: PreparedRoute): boolean {
  if (!provider?.countsTokens && !provider?.supports.cost) return false;
  // In text mode no CLI does. What a wrapper script passes on cannot be seen from here.
  return identifyProvider({ program }) === undefined || args.some((word) => word.includes('json'));
}

export function describeDropped({ field, value, reason }: DroppedHint): string {
  return `${field} '${value}' is dropped: ${reason}`;
}
