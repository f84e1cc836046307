import { RouterError } from '@cli-router/core/internal';
import { lock } from '@cli-router/workflow/internal';

/**
 * Only the holder may write a backlog's journal, or touch its branches and worktrees.
 * @throws {RouterError} `busy`, if another process holds it.
 */
export async function lockFolder(dir: string, id: string): Promise<() => void> {
  const result = await lock(dir, { runId: id, resources: ['backlog'] });
  if ('rival' in result) throw new RouterError('busy', `Backlog ${id} is still running.`);
  return result.release;
}
