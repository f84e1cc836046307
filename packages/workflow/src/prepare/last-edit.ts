import {
  Graph,
  RouterError,
  type Selection,
  type Stage,
  type Workflow,
} from '@cli-router/core/internal';

/**
 * The workflow with a change to the last edit stage that will run.
 * @throws {RouterError} if no edit stage will. `subject` names what needed one.
 */
export function withLastEdit(
  workflow: Workflow,
  selection: Selection,
  subject: string,
  change: (stage: Stage) => Partial<Stage>,
): Workflow {
  const { ordered } = new Graph(workflow, selection);
  const last = ordered.findLast(({ stage }) => stage.access === 'edit')?.stage;
  if (!last)
    throw new RouterError('usage', `${subject} needs a stage that edits, and none would run.`);
  const stages = workflow.stages.map((stage) =>
    stage === last ? { ...stage, ...change(stage) } : stage,
  );
  return { ...workflow, stages };
}
