import type { Stage } from '@cli-router/core/internal';
import type { Uses } from '../context/context.js';
import type { Workspaces } from './workspaces.js';

export type AnswerFilesContext = Uses<'graph' | 'planFile'> & {
  readonly workspaces: Pick<Workspaces, 'pathInTree'>;
};

/** The files that hold only an answer, such as the plan and a review, from the top of the tree. */
export function answerFiles({ graph, planFile, workspaces }: AnswerFilesContext): string[] {
  const holdsAnswer = ({ access, updatesPlan }: Stage): boolean => updatesPlan || access !== 'edit';
  const answers = graph.nodes.flatMap(({ stage }) =>
    holdsAnswer(stage) ? (stage.outputFile ?? []) : [],
  );
  return [planFile, ...answers].flatMap((file) => workspaces.pathInTree(file) ?? []);
}
