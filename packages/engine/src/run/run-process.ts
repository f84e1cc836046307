import { startFailureIn } from '../sandbox/sandbox.js';
import type { ProcessRequest, ProcessResult } from '../types.js';
import { execute, type Supervision } from './execute.js';
import { ABORTED, outcomeOfCause, type Outcome } from './outcome.js';
import { openOutput, type OutputFaults } from './output.js';
import { refusalOf } from './refusal.js';
import { Stopper } from './stopper.js';
import type { OnData } from './transport.js';

/** How much of a confined process's output is kept, to tell whether the sandbox wrote it. */
const FIRST_WORDS = 1000;

/** Rejects only with what the listener threw, and only once the process is gone. */
export async function runProcess(
  request: ProcessRequest,
  supervision: Supervision,
): Promise<ProcessResult> {
  const started = performance.now();
  const stopper = new Stopper();
  const listenerErrors: unknown[] = [];
  const faults: OutputFaults = {
    onWriteFailure: stopper.stop,
    onListenerError(error) {
      listenerErrors.push(error);
      stopper.stop(ABORTED);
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

  let outcome: Outcome;
  try {
    const refusal = stopper.cause ?? refusalOf(request);
    outcome = refusal
      ? outcomeOfCause(refusal)
      : await execute(request, supervision, stopper, onData);
  } finally {
    outputs.stdout.close();
    outputs.stderr.close();
  }
  if (listenerErrors.length > 0) throw listenerErrors[0];
  const sandboxError = startFailureIn(firstWords);
  if (sandboxError !== undefined && outcome.ending === 'exited' && outcome.exitCode !== 0) {
    const detail = `The sandbox could not start the command: ${sandboxError}`;
    outcome = outcomeOfCause({ ending: 'sandbox_failed', detail });
  }

  return {
    // The last bytes may fail to be written after the process has exited.
    ...(stopper.cause ? outcomeOfCause(stopper.cause) : outcome),
    seconds: (performance.now() - started) / 1000,
    stdoutBytes: outputs.stdout.bytes,
    stderrBytes: outputs.stderr.bytes,
  };
}
