import type { ReportedError } from '@cli-router/core/internal';
import type { Dialect, FinalOutput } from '../output/dialect.js';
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

interface OutputSource {
  readonly dialect: Dialect | undefined;
  readonly prompt: string;
  /** Stdout held events, so it is a transcript and any error in it has been read already. */
  readonly isStructured: boolean;
}

/** The error with which a process ended, from its plain output. */
export function findTextError(
  { exitCode, stdout, stderr }: Pick<FinalOutput, 'exitCode' | 'stdout' | 'stderr'>,
  { dialect, prompt, isStructured }: OutputSource,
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

const MAX_MESSAGE_LINES = 30;
const MAX_EXPLANATION_LINES = 4;

/** Warnings and log lines: printed around an error without being it. */
const NOISE = [
  /^\W*(?:warning|warn|info|debug|notice|deprecat\w+)\b/i,
  /^(?:\(node:\d+\)|\(Use `node |Node\.js v\d|npm (?:warn|notice)|\[object Object\])/,
];
const STACK_FRAME = /^\s+at \S/;
/** Lines that belong to the one above: indented detail, the rest of a document, a bullet, a field. */
const DETAIL =
  /^(?:\s|[\]})<•]|"\w+":|[-*] |https?:|\/[a-z-]+ |Caused by|\(?Request ID|(?:Details?|Message|Reason|Status|Code):)/i;
/** The heading of a list of tips, or an entry in a list of links. */
const POINTER =
  /^(?!\W*error)(?:[\w ]{0,60}\b(?:troubleshooting|solutions|suggestions):|[\w -]{1,30}: https?:\S+)$/i;
const ADVICE =
  /^(?:Please|Try|Run|Re-?run|To|For (?:more|help|details)|See|Check|Visit|Learn|Use|Set|If|Alternatively|Consider|Contact|Upgrade|Update|Get|Switch|Add|Ask|After|Wrap|It looks like|Make sure|You (?:can|may)|We apologi[sz]e|Sorry|[Hh]int:|[Tt]ip:|[Nn]ote:)(?:\s|,)/;
const ERROR_LABEL =
  /^\W*(?:(?:\w[\w.]{0,60})?error|fatal|api error|execution failed)\b[^:]{0,40}:/i;
const SENTENCE = /^[A-Z].*[.!?:)]$/;

export interface MessageOptions {
  readonly noise: RegExp | undefined;
  /**
   * Whether plain sentences after a labelled error explain it. They do from an agent CLI, which
   * stops at its error; from an unknown tool they may be later work.
   */
  readonly explainsErrors: boolean;
}

/** The last thing that a stream says, with the lines that belong to it. */
function lastMessage(output: readonly string[], options: MessageOptions): string | undefined {
  const lines = withoutNoise(withoutHelp(output), options.noise);
  if (lines.length === 0) return undefined;

  const last = lines.findLastIndex(
    (line) => ![DETAIL, ADVICE, POINTER].some((aside) => aside.test(line)),
  );
  const start = last === -1 ? Math.max(0, lines.length - MAX_EXPLANATION_LINES) : last;
  const head = options.explainsErrors ? (explainedError(lines, start) ?? start) : start;
  return lines
    .slice(head, head + MAX_MESSAGE_LINES)
    .join('\n')
    .trim();
}

function isLabelledError(message: string): boolean {
  return ERROR_LABEL.test(message);
}

function withoutNoise(lines: readonly string[], ownNoise: RegExp | undefined): string[] {
  let inNoise = false;
  return lines.filter((line) => {
    const continues = inNoise && DETAIL.test(line) && !ERROR_LABEL.test(line);
    inNoise = continues || NOISE.some((noise) => noise.test(line)) || !!ownNoise?.test(line);
    return !inNoise && !STACK_FRAME.test(line);
  });
}

/** After a usage error comes the whole help text, which mentions logins and timeouts. */
function withoutHelp(lines: readonly string[]): readonly string[] {
  const help = lines.findLastIndex((line) => /^Usage: [a-z]/.test(line));
  if (help === -1 || lines.slice(help).some((line) => ERROR_LABEL.test(line))) return lines;
  return lines.slice(0, Math.max(help, 1));
}

/** The index of the labelled error that the sentences up to `end` explain, if there is one. */
function explainedError(lines: readonly string[], end: number): number | undefined {
  for (let index = end; index >= Math.max(0, end - MAX_EXPLANATION_LINES); index--) {
    const line = lines[index] ?? '';
    if (index < end && /\bretrying\b/i.test(line)) break;
    if (ERROR_LABEL.test(line)) return index;
    if (!SENTENCE.test(line) && !DETAIL.test(line)) break;
  }
  return undefined;
}
