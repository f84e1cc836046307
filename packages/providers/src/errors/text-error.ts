import type { ReportedError } from '@cli-router/core/internal';
import type { Dialect, FinalOutput } from '../output/dialect.js';
import { isLabelledError, lastMessage } from './last-message.js';
import { unwrapError, withoutErrorPage } from './unwrap.js';

/** How the CLIs' argument parsers (commander, clap, yargs, argparse) and codex's `-c` refuse. */
const REFUSAL = new RegExp(
  [
    /^error: (?:unknown option|unexpected argument|unrecognized |invalid value|too many arguments)/,
    /^error: (?:option|the argument|a value is required for) '/,
    /^(?:Unknown arguments?:|Not enough arguments following:|Invalid values:|Options:$)/,
    /: error: (?:unrecognized arguments|argument )/,
    /^Error\b.*(?:unknown feature|loading config|parsing -c overrides|unknown configuration field)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'im',
);

/** Anything shorter turns up in error messages by chance. */
const MIN_QUOTED_LENGTH = 12;

const MAX_LINES = 500;
const CONTEXT_LINES = 5;
/** SIGHUP, SIGINT, SIGKILL and SIGTERM: the process was stopped in mid-sentence. */
const STOPPED_EXIT_CODES = new Set([129, 130, 137, 143]);

interface Speaker {
  readonly dialect: Dialect | undefined;
  readonly prompt: string;
  /** Stdout held events, so it is a transcript and any error in it has been read already. */
  readonly isStructured: boolean;
}

/** The error with which a process ended, from its plain output. */
export function findTextError(
  { exitCode, stdout, stderr }: Pick<FinalOutput, 'exitCode' | 'stdout' | 'stderr'>,
  { dialect, prompt, isStructured }: Speaker,
): ReportedError | undefined {
  if (stdout.trim() === '' && stderr.trim() === '') return undefined;
  // Exit 0 is believed, unless an agent CLI printed an error and no answer.
  if (exitCode === 0 && (!dialect || stdout.trim() !== '')) return undefined;

  const texts = isStructured ? [stderr] : [stderr, stdout];
  if (dialect?.errorStream === 'stdout') texts.reverse();
  const streams = texts.map((text) => withoutEcho(linesOf(text), prompt));
  const context = streams.flatMap((lines) => lines.slice(-CONTEXT_LINES)).join('\n');

  const options = { noise: dialect?.noise, explainsErrors: dialect !== undefined };
  const message = streams.map((lines) => lastMessage(lines, options)).find(Boolean);
  if (exitCode === 0 && !isLabelledError(message ?? '')) return undefined;
  if (message === undefined) {
    return { message: 'It printed no error message', kind: 'command_failed', context };
  }
  const error = { ...unwrapError(message), context };
  return STOPPED_EXIT_CODES.has(exitCode) ? { ...error, kind: 'command_failed' } : error;
}

function linesOf(text: string): string[] {
  return withoutErrorPage(text)
    .split(/[\r\n]+/)
    .slice(-MAX_LINES)
    .flatMap((line) => line.trimEnd() || []);
}

/** Removes the prompt from output that repeats it, since a prompt may well describe an error. */
function withoutEcho(lines: readonly string[], prompt: string): string[] {
  const promptLines = prompt.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  const echoed = new Set(promptLines.filter((line) => /\w/.test(line)));
  // A label or a quotation mark can only be glued to the prompt's two ends.
  const ends = [JSON.stringify(prompt).slice(1, -1), promptLines.at(0), promptLines.at(-1)]
    .filter((end) => end !== undefined)
    .filter((end) => end.length >= MIN_QUOTED_LENGTH);

  return lines
    .filter((line) => !echoed.has(line.trim()) && !echoed.has(line.replace(/^[\s>|]+/, '')))
    .map((line) => ends.reduce((rest, end) => rest.replaceAll(end, '…'), line));
}

/** Whether the text with which a CLI ended is a complaint about its command line. */
export function refusesFlags(stderr: string): boolean {
  return REFUSAL.test(stderr);
}
