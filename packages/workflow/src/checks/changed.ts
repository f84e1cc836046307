import type { GraphNode } from '@cli-router/core/internal';
import { changedPaths } from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import { sinceStart } from '../state/run-state.js';
import { answerFiles, type AnswerFilesContext } from '../workspace/answer-files.js';
import type { Workspace } from '../workspace/workspace.js';

/** The `changed` check: some file that the stage's attempts touched, in any round, still differs. */
export async function requireChange(
  context: AnswerFilesContext & Uses<'journal'>,
  node: GraphNode,
  { tree }: Workspace,
): Promise<string | undefined> {
  const attempts = sinceStart(context.journal.state, node);
  const from = attempts.find(({ trees }) => trees)?.trees?.from;
  if (!tree || from === undefined) return 'what it changed is not known';
  const touched = new Set(attempts.flatMap(({ changes }) => changes?.files ?? []));
  // A note in the plan is not the work, unless the plan is what the stage is for.
  for (const file of node.stage.updatesPlan ? [] : answerFiles(context)) touched.delete(file);
  const differing = await changedPaths(tree.git, { from, to: await tree.snapshot() });
  return differing.some((file) => touched.has(file)) ? undefined : 'no file was changed';
}
