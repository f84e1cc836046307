import type { ChildProcess, StdioOptions } from 'node:child_process';
import spawn from 'cross-spawn';
import { needsVerbatimArguments } from '../environment/shell-command.js';
import { IS_WINDOWS } from '../platform.js';
import { confinedCommand } from '../sandbox/sandbox.js';
import type { Marker } from '../tree/marker.js';
import type { ProcessRequest } from '../types.js';
import type { Cause } from './outcome.js';
import { explainSpawnError } from './refusal.js';

/**
 * Starts the process as the leader of a new group. Success is synchronous, so that the caller can
 * register the pid before anything else happens.
 */
export function launch(
  request: ProcessRequest,
  marker: Marker,
  stdio: StdioOptions,
): { readonly child: ChildProcess; readonly pid: number } | { readonly failure: Promise<Cause> } {
  const { command, confinement, cwd } = request;
  const [program = '', ...args] = confinement
    ? confinedCommand(confinement, command, cwd)
    : command;
  try {
    const child = spawn(program, args, {
      cwd,
      env: { ...request.env, [marker.name]: marker.value },
      stdio,
      // On Windows this would take the child out of the job object that ends it with the router,
      // and open a console window for each program that it starts.
      detached: !IS_WINDOWS,
      windowsHide: true,
      windowsVerbatimArguments: needsVerbatimArguments(command),
    });
    // Node throws some failures to start, and emits others.
    const error = new Promise((resolve) => child.on('error', resolve));
    if (child.pid !== undefined) return { child, pid: child.pid };
    return { failure: error.then((reason) => explainSpawnError(reason, request)) };
  } catch (error) {
    return { failure: Promise.resolve(explainSpawnError(error, request)) };
  }
}
