import { messageOf, ROUTER_VERSION, RouterError } from '@cli-router/core';
import { createReceipt, createRedaction } from '@cli-router/workflow';
import { findCommand, matchCommand } from './args/match.js';
import { splitArguments, type SplitArguments } from './args/split.js';
import { Context, type Outcome } from './context.js';
import { printError, printJson, printLines } from './output/print.js';

const COMPLETION_REQUEST = '--get-yargs-completions';

export async function main(argv: readonly string[]): Promise<void> {
  const split = splitArguments(argv);
  if (argv[0] === COMPLETION_REQUEST) return printManual(argv);
  if (split.options.help) return printManual([...split.words.slice(0, 2), '--help']);

  const name = split.options.version
    ? 'version'
    : (findCommand(split.words)?.name ?? split.words[0]);
  const context = new Context(name ?? '', split.options);
  const outcome = await dispatch(split, context).catch((error: unknown) => refusal(error, context));
  const receipt = createReceipt(context.command, context.loaded, outcome.receipt);
  if (receipt.exit_code !== 0) process.exitCode = receipt.exit_code;
  if (split.options.json) printJson(receipt);
  else await outcome.print();
}

async function dispatch(split: SplitArguments, context: Context): Promise<Outcome> {
  if (split.options.version) {
    return { receipt: {}, print: () => printLines([`cli-router ${ROUTER_VERSION}`]) };
  }
  const { command, operand } = matchCommand(split);
  context.operand = operand;
  return (await command.load())(context);
}

/** The one place where an error becomes an exit code. Only a fault of ours shows its stack. */
function refusal(thrown: unknown, { loaded }: Context): Outcome {
  const isExpected = thrown instanceof RouterError;
  const stack = thrown instanceof Error ? thrown.stack : undefined;
  const text = isExpected ? thrown.message : `Unexpected error: ${stack ?? messageOf(thrown)}`;
  const error = loaded ? createRedaction(loaded, process.env)(text) : text;
  const source = isExpected ? thrown.source : undefined;
  const config = { source: source ?? null, checksum: null, effective_checksum: null };
  return {
    receipt: { exit_code: isExpected ? 2 : 1, error, ...(!loaded && { config }) },
    print: () => printError(error),
  };
}

async function printManual(argv: readonly string[]): Promise<void> {
  const { consultManual } = await import('./args/manual.js');
  printLines([await consultManual(argv, process.stdout.isTTY ? process.stdout.columns : 80)]);
}
