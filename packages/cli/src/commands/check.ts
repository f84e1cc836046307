import { loadPlan, type Plan } from '@cli-router/core/internal';
import { auditRoutes } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { PLAN_OPTION } from '../declarations/options.js';

export async function check(context: Context<typeof PLAN_OPTION>): Promise<Outcome> {
  const config = await context.loadConfig();
  const plan = await planOption(context);
  const audit = auditRoutes(config, plan ? [plan] : config.workflows.values(), context.place);
  const warnings = [...config.warnings, ...(plan?.warnings ?? []), ...audit.warnings];
  context.report(warnings);
  return {
    receipt: { warnings, workflow: plan?.name ?? null },
    lines: ['Configuration OK', ...(plan ? ['Plan OK'] : [])],
  };
}

/** The plan that `--plan` names. */
export async function planOption(context: Context<typeof PLAN_OPTION>): Promise<Plan | undefined> {
  const { plan } = context.options;
  if (plan === undefined) return undefined;
  const from = plan === '-' ? process.stdin : plan;
  return loadPlan({ ...context.here, from, config: await context.loadConfig() });
}
