import { accessSync, constants, existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { hasRoomToStart, isOutOfDescriptors } from '../descriptors.js';
import { findProgram } from '../environment/find-program.js';
import { isBatchFile } from '../environment/windows-command.js';
import { errorCode } from '../errors.js';
import { IS_WINDOWS } from '../platform.js';
import type { ProcessRequest } from '../types.js';
import { ABORTED, OUT_OF_DESCRIPTORS, type StopCause } from './ending.js';

/** The reason not to start the process at all. It never quotes an argument: that may be secret. */
export function refusalOf(request: ProcessRequest): StopCause | undefined {
  const { command, env, signal } = request;
  const [program] = command;
  if (signal?.aborted) return ABORTED;
  if (!program) return { ending: 'not_found', detail: 'The command is empty' };
  if ([...command, ...Object.entries(env).flat()].some((text) => text?.includes('\0'))) {
    return { ending: 'bad_argument', detail: 'An argument or a variable holds a NUL byte' };
  }
  if (!hasRoomToStart()) return OUT_OF_DESCRIPTORS;
  if (IS_WINDOWS) return refusalOnWindows(program, request);
  return request.confinement && refusalInSandbox(program, request);
}

/** A sandbox would report these as an exit code of its own. */
function refusalInSandbox(program: string, request: ProcessRequest): StopCause | undefined {
  if (findProgram(program, request) !== undefined) return undefined;
  const exists = program.includes('/') && existsSync(path.resolve(request.cwd, program));
  return explainSpawnError({ code: exists ? 'EACCES' : 'ENOENT' }, request);
}

/** cross-spawn hands what it cannot find, and every batch file, to cmd.exe. */
function refusalOnWindows(program: string, request: ProcessRequest): StopCause | undefined {
  const file = findProgram(program, request);
  if (file === undefined) return explainSpawnError({ code: 'ENOENT' }, request);
  if (isBatchFile(file) && request.command.some((word) => /[\r\n]/.test(word))) {
    const detail = `${program} is a batch file, which would cut an argument at its first line break`;
    return { ending: 'bad_argument', detail };
  }
  return undefined;
}

export function explainSpawnError(error: unknown, request: ProcessRequest): StopCause {
  const [program = ''] = request.command;
  const code = errorCode(error);
  if (isOutOfDescriptors(error)) return OUT_OF_DESCRIPTORS;
  // A bad folder and a bad program give the same codes.
  if (!canEnter(request.cwd)) {
    return { ending: 'bad_cwd', detail: `Cannot enter the working directory: ${request.cwd}` };
  }
  if (code === 'E2BIG' || (IS_WINDOWS && code === 'ENAMETOOLONG')) {
    return { ending: 'argument_too_long', detail: `The arguments are too long for ${program}` };
  }
  if (code === 'ENOENT') {
    const hint = findProgram(program, request) ? ' (its interpreter is missing)' : '';
    return { ending: 'not_found', detail: `Command not found: ${program}${hint}` };
  }
  const reason = code === 'EACCES' ? 'permission denied' : String(code);
  return { ending: 'not_runnable', detail: `Cannot run ${program}: ${reason}` };
}

function canEnter(folder: string): boolean {
  try {
    accessSync(folder, constants.X_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}
