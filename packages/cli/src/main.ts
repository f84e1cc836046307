import { messageOf, ROUTER_VERSION, RouterError, type Config } from '@cli-router/core/internal';
import { createReceipt, createRedaction } from '@cli-router/workflow/internal';
import { readCommandLine, UsageError } from './args/command-line.js';
import type { Invocation } from './args/dispatch.js';
import { Context, currentPlace, type Outcome } from './context.js';
import { canAsk } from './output/confirm.js';
import { printError, printJson, printLines } from './output/print.js';

const COMPLETION_REQUEST = '--get-yargs-completions';

const VERSION: Outcome = { receipt: {}, lines: [`cli-router ${ROUTER_VERSION}`] };

interface Completed {
  readonly name: string;
  readonly outcome: Outcome;
  readonly config?: Config | undefined;
}

export async function main(argv: readonly string[]): Promise<void> {
  if (argv[0] === COMPLETION_REQUEST) {
    const { completionText } = await import('./args/help.js');
    printLines([await completionText(argv)]);
    return;
  }
  const line = readCommandLine(argv);
  if (line.given.has('help')) {
    const { helpText } = await import('./args/help.js');
    printLines([await helpText(line, process.stdout.isTTY ? process.stdout.columns : 80)]);
    return;
  }

  const finish = async ({ name, outcome, config }: Completed): Promise<void> => {
    const receipt = createReceipt(name, config, outcome.receipt);
    if (receipt.exit_code !== 0) process.exitCode = receipt.exit_code;
    if (line.given.has('json')) printJson(receipt);
    else if (outcome.print) await outcome.print();
    else printLines(outcome.lines ?? []);
  };
  if (line.given.has('version')) return finish({ name: 'version', outcome: VERSION });
  try {
    // yargs reads the current folder as it loads, and would crash without one.
    currentPlace();
    const { dispatch } = await import('./args/dispatch.js');
    await dispatch(line, async (invocation) => finish(await execute(invocation)));
  } catch (error) {
    const name = error instanceof UsageError ? error.command : '';
    await finish({ name, outcome: refusal(error, undefined) });
  }
}

async function execute(invocation: Invocation): Promise<Completed> {
  const { command, name, options, operands } = invocation;
  const context = new Context<unknown>(name, options, operands);
  try {
    const handler = await command.load();
    return { name, outcome: withWarnings(await handler(context), context), config: context.loaded };
  } catch (error) {
    if (await agreesToNoSandbox(error, context)) {
      process.env.CLI_ROUTER_SANDBOX = 'off';
      return execute(invocation);
    }
    return { name, outcome: refusal(error, context.loaded), config: context.loaded };
  }
}

/** The refusal for want of a sandbox comes before anything has started, so the command can simply run again. */
async function agreesToNoSandbox(error: unknown, context: Context): Promise<boolean> {
  if (!(error instanceof RouterError) || error.code !== 'no_sandbox') return false;
  const isRequired = context.loaded?.defaults.sandbox.mode === 'required';
  if (isRequired || context.options.json || !canAsk()) return false;
  const { askUnconfined } = await import('./run/questions.js');
  return askUnconfined(error.message, context.here);
}

/** A warning that the command printed is in its receipt too. */
function withWarnings(outcome: Outcome, { warnings: printed }: Context): Outcome {
  if (printed.length === 0) return outcome;
  const warnings = [...new Set([...printed, ...(outcome.receipt.warnings ?? [])])];
  return { ...outcome, receipt: { ...outcome.receipt, warnings } };
}

/** The one place where an error becomes an exit code. Only a fault of ours shows its stack. */
function refusal(thrown: unknown, loaded: Config | undefined): Outcome {
  const isExpected = thrown instanceof RouterError;
  const stack = thrown instanceof Error ? thrown.stack : undefined;
  const text = isExpected ? thrown.message : `Unexpected error: ${stack ?? messageOf(thrown)}`;
  const error = loaded ? createRedaction(loaded, process.env)(text) : text;
  const source = isExpected ? thrown.source : undefined;
  const exit_code = isExpected ? (thrown.code === 'check_failed' ? 4 : 2) : 1;
  const config = { source: source ?? null, checksum: null, effective_checksum: null };
  return {
    receipt: { exit_code, error, ...(!loaded && { config }) },
    print: () => printError(error),
  };
}
