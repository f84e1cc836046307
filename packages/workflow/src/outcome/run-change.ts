import {
  changedFiles,
  without,
  type Change,
  type ChangedFile,
  type Git,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import type { Workspace } from '../workspace/workspace.js';
import { answerFiles, type Workspaces } from '../workspace/workspaces.js';

export type ChangeContext = Uses<'journal' | 'graph' | 'planFile'> & {
  readonly workspaces: Pick<Workspaces, 'pathInTree' | 'main' | 'saveDiff'>;
};

export interface RunChange extends Change {
  readonly git: Git;
  readonly files: readonly ChangedFile[];
}

/** The run's change so far, without the plan file; `undefined` where changes are not tracked. */
export async function runChange(
  context: ChangeContext,
  { tree }: Workspace,
): Promise<RunChange | undefined> {
  const from = context.journal.state.trees?.base;
  if (!tree || from === undefined) return undefined;
  const { git } = tree;
  const change = await without(git, { from, to: await tree.snapshot() }, answerFiles(context));
  return { ...change, git, files: await changedFiles(git, change) };
}
