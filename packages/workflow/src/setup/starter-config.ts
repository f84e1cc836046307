import {
  findUserConfig,
  loadConfig,
  parseConfig,
  RouterError,
  type Config,
  type Place,
  type ProviderName,
} from '@cli-router/core/internal';
import { installedProviders, noProviderInstalled } from './installed.js';
import { inspectProject, type ProjectFacts } from './project.js';
import { TEMPLATES, type TemplateName, type TemplateStage } from './templates.js';

export interface StarterOptions extends ProjectFacts {
  /** The first does the work, and the others are its fallbacks. */
  readonly providers: readonly ProviderName[];
  readonly template?: TemplateName | undefined;
  /** A `project`'s config goes over the `user`'s, which is the default since it is valid anywhere. */
  readonly scope?: 'user' | 'project' | undefined;
  /** The user's config names a CLI for the default workflow, which would outrank `providers`. */
  readonly inheritsRoute?: boolean | undefined;
}

const LAYERS = {
  user: [
    '# Briefs hand-written commands too. `cli-router config show --origins` lists the result.',
    'extends: recommended',
  ],
  project: [
    '# Goes over your own config. `cli-router config show --origins` lists the result.',
    'extends: [recommended, user]',
    '# Use this file from subfolders too.',
    'root: true',
  ],
};

/** The text of a short, commented config. */
export function starterConfig(options: StarterOptions): string {
  const { template = 'default', scope = 'user', setupCommand, inheritsRoute } = options;
  const providers = [...new Set(options.providers)];
  const [first] = providers;
  if (!first) throw new RouterError('usage', 'A config needs at least one provider.');
  const stages = TEMPLATES[template]({ ...options, providers });
  const sections = [
    ['version: 2', "requires_cli_router: '>=0.3.3,<0.4.0'"],
    LAYERS[scope],
    ['# Does the work, unless a stage, its role or --cli names another.', `cli: ${first}`],
    under('defaults:', [
      ...when(providers.length > 1, [
        '# Tried in order when a provider is down, logged out or out of quota.',
        fallbackList(providers),
      ]),
      ...when(setupCommand, [
        '# Runs in each new git worktree.',
        `worktree_setup: ${JSON.stringify(setupCommand)}`,
      ]),
    ]),
    [
      "# A tool may also set model and effort. Without them, its CLI's own defaults apply.",
      ...under(
        'tools:',
        providers.flatMap((name) =>
          under(`${name}:`, [`provider: ${name}`, 'timeout_seconds: 3600']),
        ),
      ),
    ],
    under('roles:', stages.flatMap(roleLines)),
    under(
      'workflows:',
      under('default:', [
        ...when(inheritsRoute, ['# Not the one that your own config names here.', 'cli: auto']),
        ...under('stages:', stages.flatMap(stageLines)),
      ]),
    ),
  ];
  return sections.flatMap((lines) => when(lines.length, [`${lines.join('\n')}\n`])).join('\n');
}

/** What `init` finds out about the project at `place`, and about the user's config under it. */
export async function projectOptions(place: Place): Promise<Omit<StarterOptions, 'providers'>> {
  const path = findUserConfig(place);
  const own = path === undefined ? undefined : await loadConfig({ ...place, path });
  const inheritsRoute = own?.workflows.get('default')?.route.cli !== undefined;
  return { ...inspectProject(place.cwd), scope: 'project', inheritsRoute };
}

/**
 * The config that `init --template` would write here, with nothing written. Its last layer has
 * its text.
 * @throws {RouterError} if no agent CLI is installed.
 */
export async function loadStarterConfig(place: Place, template: TemplateName): Promise<Config> {
  const providers = installedProviders(place);
  if (providers.length === 0) throw noProviderInstalled();
  const text = starterConfig({ ...(await projectOptions(place)), providers, template });
  return parseConfig(text, 'built-in', place);
}

function roleLines({ role }: TemplateStage): string[] {
  const [cli] = role?.providers ?? [];
  return role && cli ? under(`${role.name}:`, [`cli: ${cli}`, fallbackList(role.providers)]) : [];
}

function stageLines({ id, role, keys, prompt }: TemplateStage): string[] {
  return under(`- id: ${id}`, [
    ...(role ? [`role: ${role.name}`] : []),
    ...keys,
    ...under('input_template: |', prompt.trimEnd().split('\n')),
  ]);
}

/** With the first provider too, for when `--cli` names another. */
function fallbackList(providers: readonly ProviderName[]): string {
  return `fallback_tools: [${providers.join(', ')}]`;
}

/** A key and its indented lines; nothing if there are none. */
function under(key: string, lines: readonly string[]): string[] {
  return when(lines.length, [key, ...lines.map((line) => line && `  ${line}`)]);
}

function when(condition: unknown, lines: string[]): string[] {
  return condition ? lines : [];
}
