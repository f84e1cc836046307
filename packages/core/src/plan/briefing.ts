import type { RawPlan, RawPlanStage, RawStep } from '../schema/raw.js';

/** What an agent needs to know to do one step, as Markdown. */
export function briefStep(plan: RawPlan, stage: RawPlanStage, step: RawStep): string {
  return [
    plan.name && `# Plan: ${plan.name}`,
    plan.description,
    bullets('Constraints:', plan.constraints),
    bullets('Read these files for context:', plan.context_files),
    `## Stage: ${stage.name}`,
    stage.description,
    `## Your step: ${step.title ?? step.goal ?? ''}`,
    step.title && step.goal,
    step.role && `Your role: ${step.role}`,
    step.description,
    bullets('Files:', step.files),
  ]
    .map((paragraph) => paragraph?.trim())
    .filter(Boolean)
    .join('\n\n');
}

function bullets(heading: string, items: readonly string[] = []): string {
  return items.length > 0 ? [heading, ...items.map((item) => `- ${item.trim()}`)].join('\n') : '';
}
