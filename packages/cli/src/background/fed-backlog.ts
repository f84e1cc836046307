import type { BacklogHandle } from '@cli-router/backlog/internal';
import { startServer, type ServerOptions } from '@cli-router/server/internal';

export async function startFedBacklog(options: ServerOptions): Promise<BacklogHandle> {
  const { backlog, result } = await startServer(options);
  return { ...backlog, result };
}
