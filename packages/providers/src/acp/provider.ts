import type { Access, Environment, ProviderName } from '@cli-router/core/internal';
import type { Dialect } from '../output/dialect.js';
import type { Conversations, InvocationParts, Provider } from '../provider.js';
import type { AcpHabits } from './turn.js';
import { CLOSING_REQUEST } from './updates.js';

/** All that sets one ACP agent apart from the others. */
export interface AcpAgent extends AcpHabits, Pick<Provider, 'title' | 'install'> {
  readonly command: readonly [string, ...string[]];
  readonly env?: Readonly<Record<string, string>>;
  /** The live tests run it. */
  readonly tested?: boolean;
  /** The flags and settings that keep it from editing unasked. Set only where that was measured. */
  readonly readOnly?: {
    readonly args?: readonly string[];
    readonly settings?: (env: Environment | undefined) => Pick<InvocationParts, 'env' | 'warnings'>;
    readonly mayEdit?: RegExp;
  };
  readonly modes?: Readonly<Partial<Record<Access, string>>>;
  readonly efforts?: readonly string[];
  readonly reportsCost?: boolean;
  /** What to warn of, given the environment in which it would run. */
  readonly warn?: (env: Environment) => string[];
  readonly listModels?: Provider['listModels'];
  readonly log?: Dialect['log'];
}

const CONVERSATIONS: Conversations = {
  // An id travels as JSON, so any will do, unless a secret was cut out of it.
  id: /^(?!.*\[REDACTED:).+$/,
  inAnotherFolder: false,
  withAnotherModel: true,
  cumulative: ['cost_usd'],
  notFound: /not found/i,
};

export function acpProvider(name: ProviderName, agent: AcpAgent): Provider {
  const { title, install, listModels, log, readOnly } = agent;
  const { countsLastCallOnly, failureMessage, greeting, failsSilently } = agent;
  const [program, ...args] = agent.command;
  return {
    name,
    title,
    programs: [program],
    install,
    untested: !agent.tested,
    readOnlyUnmeasured: readOnly === undefined,
    supports: { readOnly: readOnly !== undefined, cost: agent.reportsCost ?? false },
    models: [],
    efforts: agent.efforts ?? [],
    syntax: { model: { names: ['--model'] } },
    apiKeyVariables: [],
    ...(listModels && { listModels }),
    conversations: CONVERSATIONS,
    acp: { countsLastCallOnly, failureMessage, greeting, failsSilently },
    launch: ({ prompt, access, model, effort, extraArgs, env, continues }) => {
      const guard = access === 'read-only' ? readOnly : undefined;
      const mode = agent.modes?.[access];
      const closes = failsSilently && access === 'edit';
      const settings = guard?.settings?.(env);
      return {
        ...settings,
        args: [...args, ...(guard?.args ?? []), ...extraArgs],
        env: { ...agent.env, ...settings?.env },
        warnings: [...(settings?.warnings ?? []), ...((env && agent.warn?.(env)) ?? [])],
        acp: {
          prompt: closes ? `${prompt}\n\n${CLOSING_REQUEST}` : prompt,
          access,
          model,
          effort,
          mode,
          mayEdit: guard?.mayEdit,
          continues: continues?.id,
        },
      };
    },
    dialect: { readEvent: () => [], ...(log && { log }) },
  };
}
