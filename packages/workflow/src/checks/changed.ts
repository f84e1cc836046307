import type { GraphNode } from '@cli-router/core';
import { changedPaths } from '@cli-router/git';
import { sinceStart, type RunState } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';

/** The `changed` check: some file that the stage's attempts touched, in any round, still differs. */
export async function requireChange(
  state: RunState,
  node: GraphNode,
  { tree }: Workspace,
): Promise<string | undefined> {
  const attempts = sinceStart(state, node);
  const from = attempts.find(({ trees }) => trees)?.trees?.from;
  if (!tree || from === undefined) return 'what it changed is not known';
  const touched = new Set(attempts.flatMap(({ changes }) => changes?.files ?? []));
  const differing = await changedPaths(tree.git, { from, to: await tree.snapshot() });
  return differing.some((file) => touched.has(file)) ? undefined : 'no file was changed';
}
