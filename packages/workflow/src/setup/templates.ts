import { BUILT_IN_PROMPTS, type ProviderName } from '@cli-router/core/internal';
import { providers as builtIn } from '@cli-router/providers/internal';
import type { ProjectFacts } from './project.js';

type Providers = readonly ProviderName[];

interface Choices extends ProjectFacts {
  readonly providers: Providers;
}

/** A stage names no tool, so that `--cli` works. One that needs a route of its own has a role. */
export interface TemplateStage {
  readonly id: string;
  /** Its first provider does the work, and the others are fallbacks. */
  readonly role?: { readonly name: string; readonly providers: Providers } | undefined;
  /** Lines of YAML. */
  readonly keys: readonly string[];
  readonly prompt: string;
}

const OPINION = `Review this on your own, and edit nothing. List your findings, the gravest first.

{user_prompt}`;

const SUMMARY = `Merge these reviews into one list. Say where the reviewers disagree.

{all_stage_outputs}`;

/** The stages of each ready workflow. */
export const TEMPLATES = {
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

export type TemplateName = keyof typeof TEMPLATES;
export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as readonly TemplateName[];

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
