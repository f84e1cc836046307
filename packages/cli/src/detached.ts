// The detached router of the command, in which a backlog that is fed gets a server to feed it.
import { serveOrder } from '@cli-router/background/internal';
import { startBacklog } from '@cli-router/backlog/internal';

export function main(): Promise<void> {
  return serveOrder(async (options) => {
    if (!('feed' in options.tasks)) return startBacklog(options);
    const { startFedBacklog } = await import('./background/fed-backlog.js');
    return startFedBacklog(options);
  });
}
