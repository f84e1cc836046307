import { IS_WINDOWS } from '../platform.js';
import { endRemains, endTree } from '../tree/end-tree.js';
import { markerText, type Marker } from '../tree/marker.js';
import type { Watchdog } from '../tree/watchdog.js';
import type { ProcessRequest } from '../types.js';
import type { FifoPool } from './fifos.js';
import { launch } from './launch.js';
import { watchLimits } from './limits.js';
import { outcomeOfCause, outcomeOfExit, type Outcome } from './outcome.js';
import { createPipes } from './pipes.js';
import { createSpool } from './spool.js';
import type { Stopper } from './stopper.js';
import type { OnData, Transport } from './transport.js';

export interface Supervision {
  readonly marker: Marker;
  readonly watchdog: Watchdog;
  readonly fifos: FifoPool;
}

/** The life of one process: from its start until it and all that it started are gone. */
export async function execute(
  request: ProcessRequest,
  { marker, watchdog, fifos }: Supervision,
  stopper: Stopper,
  onData: OnData,
): Promise<Outcome> {
  const started = performance.now();
  const transport = chooseTransport(request, marker, fifos);
  if (!request.runsToEnd) watchdog.ensureRunning();
  const launched = launch(request, marker, transport.stdio);
  if ('failure' in launched) {
    await transport.close();
    return outcomeOfCause(await launched.failure);
  }

  const forget = request.runsToEnd ? undefined : watchdog.watch(launched.pid);
  const tree = { ...launched, text: markerText(marker) };
  const limits = watchLimits(request, stopper.stop);
  transport.connect(tree.child, (name, chunk) => {
    limits.noteOutput();
    onData(name, chunk);
  });

  const outcome = await Promise.race([
    stopper.stopped.then(outcomeOfCause),
    new Promise<Outcome>((resolve) => {
      tree.child.on('exit', (code, signal) => resolve(outcomeOfExit(code, signal)));
    }),
  ]);
  limits.cancel();

  if (outcome.ending !== 'exited') {
    try {
      request.onStop?.();
    } finally {
      await endTree(tree, request.env);
    }
  } else if (!request.runsToEnd) {
    // What a `runsToEnd` command leaves, such as git's garbage collector, may finish too.
    await transport.linger();
    await endRemains(tree, (performance.now() - started) / 1000);
  }
  forget?.();
  await transport.close();
  return outcome;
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
