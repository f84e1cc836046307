import type { ProviderName } from '@cli-router/core';
import { providers as builtIn } from '@cli-router/providers';

interface Choices {
  readonly providers: readonly [ProviderName, ...ProviderName[]];
  readonly testCommand: string | undefined;
}

const PLAN = `Plan this change. Read the code that it touches, and edit nothing.
Answer with only the plan, in Markdown, for another agent to carry out.

{user_prompt}`;

const CODE = `Carry out the plan in {plan_path}. It was written for this request:

{user_prompt}`;

const REVIEW = `Review the working tree against the plan in {plan_path} and this request:

{user_prompt}

The coder reported:

{previous_output}

List what must be fixed. End with a line that says VERDICT: PASS or VERDICT: FAIL.`;

const OPINION = `Review this on your own, and edit nothing. List your findings, the gravest first.

{user_prompt}`;

const SUMMARY = `Merge these reviews into one list. Say where the reviewers disagree.

{all_stage_outputs}`;

/** The stages of each ready workflow, as YAML. */
export const TEMPLATES = {
  default: ({ providers }) => planner(providers) + stage('coder', providers, [], CODE),

  'review-loop': ({ providers, testCommand }) => {
    const [coder, ...others] = providers;
    const tests = testCommand
      ? [
          '# Your tests. When they fail, their output goes back to the coder.',
          `checks: [${JSON.stringify(testCommand)}]`,
          'on_reject: { max_rounds: 3 }',
        ]
      : [
          '# Name your test command here, and its failures go back to the coder:',
          '# checks: [make test]',
          '# on_reject: { max_rounds: 3 }',
        ];
    const verdict = [
      'role: reviewer',
      'checks: [{ type: verdict }]',
      'on_reject: { retry_from: coder, max_rounds: 3 }',
    ];
    return (
      planner(providers) +
      stage('coder', providers, tests, CODE) +
      readingStage('review', [...others, coder], verdict, REVIEW)
    );
  },

  panel: ({ providers }) => {
    // A panel of one provider still gets two opinions.
    const members = readers(providers);
    const seats = members.length > 1 ? members : [...members, ...members];
    const ids = seats.map((name, index) => `review-${members.length > 1 ? name : index + 1}`);
    const reviews = seats.map((name, index) =>
      readingStage(
        ids[index] ?? name,
        [name, ...providers.filter((other) => other !== name)],
        ['role: reviewer', 'depends_on: []'],
        OPINION,
      ),
    );
    const summary = [`depends_on: [${ids.join(', ')}]`, 'output_file: REVIEW.md'];
    return reviews.join('') + readingStage('summary', providers, summary, SUMMARY);
  },
} satisfies Record<string, (choices: Choices) => string>;

export type TemplateName = keyof typeof TEMPLATES;
export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as readonly TemplateName[];

function planner(providers: readonly ProviderName[]): string {
  return readingStage('planner', providers, ['output_file: PLAN.md'], PLAN);
}

/** The providers that have a read-only mode; all of them if none has. */
function readers(providers: readonly ProviderName[]): readonly ProviderName[] {
  const able = providers.filter((name) => builtIn[name].supports.readOnly);
  return able.length > 0 ? able : providers;
}

function readingStage(
  id: string,
  providers: readonly ProviderName[],
  keys: readonly string[],
  prompt: string,
): string {
  const chosen = readers(providers);
  const holds = chosen.every((name) => builtIn[name].supports.readOnly);
  const access = holds ? [] : ['# This tool has no read-only mode.', 'access: edit'];
  return stage(id, chosen, [...keys, ...access], prompt);
}

function stage(
  id: string,
  [tool = '', ...fallbacks]: readonly string[],
  keys: readonly string[],
  prompt: string,
): string {
  const lines = [
    `tool: ${tool}`,
    ...(fallbacks.length > 0 ? [`fallback_tools: [${fallbacks.join(', ')}]`] : []),
    ...keys,
    'input_template: |',
    ...prompt.split('\n').map((line) => line && `  ${line}`),
  ];
  return `      - id: ${id}\n${lines.map((line) => (line ? `        ${line}\n` : '\n')).join('')}`;
}
