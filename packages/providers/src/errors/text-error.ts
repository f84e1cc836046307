import type { ReportedError } from '@cli-router/core/internal';
import type { Dialect, Ending } from '../output/dialect.js';
import { withoutEcho } from './echo.js';
import { isLabelledError, lastMessage } from './last-message.js';
import { withoutErrorPage } from './page.js';
import { unwrapError } from './unwrap.js';

const MAX_LINES = 500;
const CONTEXT_LINES = 5;
/** SIGHUP, SIGINT, SIGKILL and SIGTERM: the process was stopped in mid-sentence. */
const STOPPED_EXIT_CODES = new Set([129, 130, 137, 143]);

interface Source {
  readonly dialect: Dialect | undefined;
  readonly prompt: string;
  /** Stdout held events, so it is a transcript and any error in it has been read already. */
  readonly isStructured: boolean;
}

/** The error with which a process ended, from its plain output. */
export function findTextError(
  { exitCode, stdout, stderr }: Pick<Ending, 'exitCode' | 'stdout' | 'stderr'>,
  { dialect, prompt, isStructured }: Source,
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
