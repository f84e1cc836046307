import {
  BUILT_IN_PROMPTS,
  findUserConfig,
  loadConfig,
  parseConfig,
  RouterError,
  type Config,
  type Place,
  type ProviderName,
} from '@cli-router/core/internal';
import { providers as builtIn } from '@cli-router/providers/internal';
import { installedProviders, noProviderInstalled } from './installed.js';
import { inspectProject, type ProjectFacts } from './project.js';

const OPINION = `Review this on your own, and edit nothing. List your findings, the gravest first.

{user_prompt}`;

const SUMMARY = `Merge these reviews into one list. Say where the reviewers disagree.

{all_stage_outputs}`;

/** The stages of each ready workflow. */
const TEMPLATES = {
  default: ({ providers, testCommand }) => [
    planner(providers),
    coder(testCommand, []),
    review(providers, [
      '# Runs only where nobody is watching.',
      'enabled: false',
      'in_backlog: true',
    ]),
  ],

  'review-loop': ({ providers, testCommand, isRepository }) => {
    const { keys, ...rest } = coder(testCommand, isRepository ? ['{ type: changed }'] : []);
    const protect = [
      '# To keep the coder from changing the tests that it has to pass:',
      "# protect: ['test/**']",
    ];
    return [
      planner(providers),
      { ...rest, keys: [...keys, ...(isRepository ? protect : [])] },
      review(providers, []),
    ];
  },

  panel: ({ providers }) => {
    // A panel of one provider still gets two opinions.
    const members = readers(providers);
    const seats = members.length > 1 ? members : ['1', '2'];
    const reviews = seats.map((seat, index) => {
      const id = `review-${seat}`;
      const role = { name: id, providers: rotate(members, index) };
      return reading({ id, role, keys: ['depends_on: []'], prompt: OPINION }, providers);
    });
    const keys = [
      `depends_on: [${reviews.map(({ id }) => id).join(', ')}]`,
      'output_file: REVIEW.md',
    ];
    return [...reviews, reading({ id: 'summary', keys, prompt: SUMMARY }, providers)];
  },
} satisfies Record<string, (choices: Choices) => TemplateStage[]>;
export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as readonly TemplateName[];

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

type Providers = readonly ProviderName[];

interface Choices extends ProjectFacts {
  readonly providers: Providers;
}

/** A stage names no tool, so that `--cli` works. One that needs a route of its own has a role. */
interface TemplateStage {
  readonly id: string;
  /** Its first provider does the work, and the others are fallbacks. */
  readonly role?: { readonly name: string; readonly providers: Providers } | undefined;
  /** Lines of YAML. */
  readonly keys: readonly string[];
  readonly prompt: string;
}

export type TemplateName = keyof typeof TEMPLATES;

function planner(providers: Providers): TemplateStage {
  return reading(
    { id: 'planner', keys: ['output_file: PLAN.md'], prompt: BUILT_IN_PROMPTS.planner },
    providers,
  );
}

function coder(testCommand: string | undefined, guards: readonly string[]): TemplateStage {
  const checks = [...guards, ...(testCommand ? [JSON.stringify(testCommand)] : [])];
  const keys = [
    "# The project's tests, lint and type check. A failure's output goes back to the coder.",
    'project_checks: true',
    checks.length > 0 ? `checks: [${checks.join(', ')}]` : '# checks: [make test]',
    'on_reject: { max_rounds: 3 }',
  ];
  return { id: 'coder', keys, prompt: BUILT_IN_PROMPTS.coder };
}

function review(providers: Providers, when: readonly string[]): TemplateStage {
  const role = { name: 'reviewer', providers: rotate(providers, 1) };
  const keys = [
    ...when,
    'checks: [{ type: verdict }]',
    'on_reject: { retry_from: coder, max_rounds: 3 }',
  ];
  return reading({ id: 'review', role, keys, prompt: BUILT_IN_PROMPTS.review }, providers);
}

/** The stage, kept to the providers that have a read-only mode. */
function reading(stage: TemplateStage, providers: Providers): TemplateStage {
  const able = readers(stage.role?.providers ?? providers);
  const needsRole = stage.role !== undefined || able.length < providers.length;
  const access = able.every(canOnlyRead)
    ? ['access: read-only']
    : ['# This tool has no read-only mode.', 'access: edit'];
  return {
    ...stage,
    role: needsRole ? { name: stage.role?.name ?? stage.id, providers: able } : undefined,
    keys: [...access, ...stage.keys],
  };
}

/** The providers that have a read-only mode; all of them if none has. */
function readers(providers: Providers): Providers {
  return providers.some(canOnlyRead) ? providers.filter(canOnlyRead) : providers;
}

function canOnlyRead(name: ProviderName): boolean {
  return builtIn[name].supports.readOnly;
}

function rotate(providers: Providers, by: number): Providers {
  return [...providers.slice(by), ...providers.slice(0, by)];
}
