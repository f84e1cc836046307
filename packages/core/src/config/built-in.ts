import type { MergedConfig, RawStage, RawTool } from '../schema/raw.js';

const echo: RawTool = {
  type: 'generic',
  command: ['node', '-e', 'console.log(process.argv[1])', '--', '{prompt}'],
  output: { format: 'text' },
};

/** The prompts of the built-in workflow, which the starter configs spell out. */
export const BUILT_IN_PROMPTS = {
  planner: `Plan this change. Read the code that it touches, and edit nothing.
Answer with only the plan, in Markdown, for another agent to carry out.

{user_prompt}
`,
  coder: `Carry out the plan in {plan_path}. It was written for this request:

{user_prompt}
`,
  review: `Review a change against the plan in {plan_path} and this request:

{user_prompt}

The coder reported:

{previous_output}

The checks:

{check_results}

The change:

{diff}

List what must be fixed. End with a line that says VERDICT: PASS or VERDICT: FAIL.
`,
};

const planner: RawStage = { id: 'planner', input_template: BUILT_IN_PROMPTS.planner };

const coder: RawStage = {
  id: 'coder',
  input_template: BUILT_IN_PROMPTS.coder,
  project_checks: true,
};

const review: RawStage = {
  id: 'review',
  role: 'reviewer',
  enabled: false,
  in_backlog: true,
  input_template: BUILT_IN_PROMPTS.review,
  checks: [{ type: 'verdict' }],
  on_reject: { retry_from: 'coder' },
};

const qa: RawStage = {
  id: 'qa',
  access: 'read-only',
  input_template: `Review the working tree against {plan_path}, and list what is wrong or missing.

The request:
{user_prompt}

The report of the stage before you:
{previous_output}
`,
};

const summary: RawStage = {
  id: 'summary',
  access: 'read-only',
  input_template: `Sum up, for the person who asked, what was done and what is left.

The request:
{user_prompt}

What each stage said:
{all_stage_outputs}
`,
};

/** Every config is merged over this one. Its stages name no tool, so any installed agent will do. */
export function builtIn(planFile = 'PLAN.md'): MergedConfig {
  const writer = { ...planner, output_file: planFile };
  return {
    version: 1,
    defaults: {
      plan_file: planFile,
      run_dir: '.cli-router/runs',
      stop_on_failure: true,
      tui_verbosity: 'condensed',
      log_dir: '~/.cli-router/logs',
      log_level: 'INFO',
    },
    tools: { 'generic-planner': echo, 'generic-coder': echo },
    stage_library: [writer, coder, qa, summary],
    workflows: { default: { stages: [writer, coder, review] } },
  };
}
