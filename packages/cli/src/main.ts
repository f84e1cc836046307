import { messageOf, ROUTER_VERSION, RouterError, type Config } from '@cli-router/core/internal';
import { createReceipt, createRedaction } from '@cli-router/workflow/internal';
import { findCommand } from './args/find.js';
import { matchCommand } from './args/match.js';
import { parseArguments, type ParsedArguments } from './args/parse.js';
import { Context, type Outcome } from './context.js';
import { ALL_OPTIONS } from './declarations/index.js';
import { printError, printJson, printLines } from './output/print.js';

const COMPLETION_REQUEST = '--get-yargs-completions';

const VERSION: Outcome = {
  receipt: {},
  print: () => printLines([`cli-router ${ROUTER_VERSION}`]),
};

export async function main(argv: readonly string[]): Promise<void> {
  if (argv[0] === COMPLETION_REQUEST) {
    const { completionText } = await import('./args/help.js');
    printLines([await completionText(argv)]);
    return;
  }
  const parsed = parseArguments(argv, ALL_OPTIONS);
  if (parsed.given.has('help')) {
    const { helpText } = await import('./args/help.js');
    printLines([await helpText(parsed.words, process.stdout.isTTY ? process.stdout.columns : 80)]);
    return;
  }

  const { name, outcome, config } = await dispatch(parsed);
  const receipt = createReceipt(name, config, outcome.receipt);
  if (receipt.exit_code !== 0) process.exitCode = receipt.exit_code;
  if (parsed.given.has('json')) printJson(receipt);
  else await outcome.print();
}

async function dispatch(
  parsed: ParsedArguments,
): Promise<{ name: string; outcome: Outcome; config?: Config | undefined }> {
  if (parsed.given.has('version')) return { name: 'version', outcome: VERSION };
  const found = findCommand(parsed.words);
  const name = typeof found === 'string' ? (parsed.words[0] ?? '') : found.name;
  let context: Context | undefined;
  try {
    const { command, options, operands } = matchCommand(parsed);
    context = new Context<unknown>(name, options, operands);
    const handler = await command.load();
    return { name, outcome: withWarnings(await handler(context), context), config: context.loaded };
  } catch (error) {
    return { name, outcome: refusal(error, context?.loaded), config: context?.loaded };
  }
}

/** A warning that the command printed is in its receipt too. */
function withWarnings({ receipt, print }: Outcome, { warnings: printed }: Context): Outcome {
  if (printed.length === 0) return { receipt, print };
  const warnings = [...new Set([...printed, ...(receipt.warnings ?? [])])];
  return { receipt: { ...receipt, warnings }, print };
}

/** The one place where an error becomes an exit code. Only a fault of ours shows its stack. */
function refusal(thrown: unknown, loaded: Config | undefined): Outcome {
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
