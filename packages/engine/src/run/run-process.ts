import type { ChildProcess, StdioOptions } from 'node:child_process';
import spawn from 'cross-spawn';
import { needsVerbatimArguments } from '../environment/shell-command.js';
import { IS_WINDOWS } from '../platform.js';
import { confinedCommand, startFailureIn } from '../sandbox/sandbox.js';
import { endSurvivors, endTree, isGroupAlive } from '../tree/end-tree.js';
import { markerText, type Marker } from '../tree/marker.js';
import type { Watchdog } from '../tree/watchdog.js';
import type { ProcessRequest, ProcessResult } from '../types.js';
import { ABORTED, endByCause, endByExit, type ProcessEnd, type StopCause } from './ending.js';
import type { FifoPool } from './fifos.js';
import { watchLimits } from './limits.js';
import { openOutput, type OutputFaults } from './output.js';
import { explainSpawnError, refusalOf } from './refusal.js';
import { createPipes, createSpool, type OnData, type Transport } from './transport.js';

/** How much of a confined process's output is kept, to tell whether the sandbox wrote it. */
const FIRST_WORDS = 1000;

/** Rejects only with what the listener threw, and only once the process is gone. */
export async function runProcess(
  request: ProcessRequest,
  supervision: Supervision,
): Promise<ProcessResult> {
  const started = performance.now();
  // The reason of this abort is why the process is to be stopped. The first cause wins.
  const stopper = new AbortController();
  const listenerErrors: unknown[] = [];
  const faults: OutputFaults = {
    onWriteFailure: (cause) => stopper.abort(cause),
    onListenerError(error) {
      listenerErrors.push(error);
      stopper.abort(ABORTED);
    },
  };
  const outputs = {
    stdout: openOutput('stdout', request, faults),
    stderr: openOutput('stderr', request, faults),
  };

  let firstWords = '';
  const onData: OnData = (name, chunk) => {
    if (request.confinement && firstWords.length < FIRST_WORDS) {
      firstWords += chunk.toString('utf8', 0, FIRST_WORDS);
    }
    outputs[name].write(chunk);
  };

  let end: ProcessEnd;
  try {
    const refusal = causeOf(stopper) ?? refusalOf(request);
    end = refusal ? endByCause(refusal) : await execute(request, supervision, stopper, onData);
  } finally {
    outputs.stdout.close();
    outputs.stderr.close();
  }
  if (listenerErrors.length > 0) throw listenerErrors[0];
  const sandboxError = startFailureIn(firstWords);
  if (sandboxError !== undefined && end.ending === 'exited' && end.exitCode !== 0) {
    const detail = `The sandbox could not start the command: ${sandboxError}`;
    end = endByCause({ ending: 'sandbox_failed', detail });
  }

  // The last bytes may fail to be written after the process has exited.
  const cause = causeOf(stopper);
  return {
    ...(cause ? endByCause(cause) : end),
    seconds: (performance.now() - started) / 1000,
    stdoutBytes: outputs.stdout.bytes,
    stderrBytes: outputs.stderr.bytes,
  };
}

export interface Supervision {
  readonly marker: Marker;
  readonly watchdog: Watchdog;
  readonly fifos: FifoPool;
}

/** Starts one process, and waits until it and all that it started are gone. */
async function execute(
  request: ProcessRequest,
  { marker, watchdog, fifos }: Supervision,
  stopper: AbortController,
  onData: OnData,
): Promise<ProcessEnd> {
  const started = performance.now();
  const transport = chooseTransport(request, marker, fifos);
  if (!request.runsToEnd) watchdog.ensureRunning();
  const launched = launch(request, marker, transport.stdio);
  if ('failure' in launched) {
    await transport.close();
    return endByCause(await launched.failure);
  }

  const forget = request.runsToEnd || request.isTame ? undefined : watchdog.watch(launched.pid);
  const tree = { ...launched, markerText: markerText(marker) };
  const limits = watchLimits(request, (cause) => stopper.abort(cause));
  transport.connect(tree.child, (name, chunk) => {
    limits.restart();
    onData(name, chunk);
  });

  const end = await new Promise<ProcessEnd>((resolve) => {
    const { signal } = stopper;
    signal.addEventListener('abort', () => resolve(endByCause(signal.reason as StopCause)));
    tree.child.on('exit', (code, killer) => resolve(endByExit(code, killer)));
  });
  limits.cancel();

  if (end.ending !== 'exited') {
    try {
      request.onStop?.();
    } finally {
      await endTree(tree, request.env);
    }
  } else if (!request.runsToEnd) {
    // What a `runsToEnd` command leaves, such as git's garbage collector, may finish too.
    await transport.linger();
    if (!request.isTame || isGroupAlive(tree))
      await endSurvivors(tree, (performance.now() - started) / 1000);
  }
  forget?.();
  await transport.close();
  return end;
}

function chooseTransport(
  request: ProcessRequest,
  { name, value }: Marker,
  fifos: FifoPool,
): Transport {
  const spool =
    request.runsToEnd && !IS_WINDOWS ? createSpool(request, `${name}.${value}`) : undefined;
  return spool ?? createPipes(request.stdin, fifos.takeTwo(request.env));
}

/**
 * Starts the process as the leader of a new group. Success is synchronous, so that the caller can
 * register the pid before anything else happens.
 */
function launch(
  request: ProcessRequest,
  marker: Marker,
  stdio: StdioOptions,
):
  | { readonly child: ChildProcess; readonly pid: number }
  | { readonly failure: Promise<StopCause> } {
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

function causeOf({ signal }: AbortController): StopCause | undefined {
  return signal.reason as StopCause | undefined;
}
