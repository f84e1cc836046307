import { networkInterfaces } from 'node:os';

/** Where the pinned CLIs are. Throws unless it is certain that they cannot reach a real API. */
export function installFolder(): string {
  const folder = process.env.CLI_ROUTER_LIVE_FOLDER;
  const isOffline = Object.keys(networkInterfaces()).every((name) => name === 'lo');
  if (!folder || !isOffline) throw new Error('Run the live tests with `npm run test:live`.');
  return folder;
}
