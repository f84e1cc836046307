import type { FailurePatterns, ReportedError, Usage } from '@cli-router/core/internal';
import { AcpReader } from '../acp/reader.js';
import { findTextError, refusesFlags } from '../errors/text-error.js';
import type {
  Conversations,
  OutputReader,
  Provider,
  ReaderOptions,
  Reading,
  Tally,
} from '../provider.js';
import { readLog, type Dialect, type Pieces } from './dialect.js';
import { EventStream } from './event-stream.js';
import { FactTotals, NOTHING_FOUND } from './fact-totals.js';
import { activity, type Fact, type Signal } from './facts.js';
import { Json } from './json.js';
import { LineSplitter } from './lines.js';
import { lastLine, Tail } from './tail.js';
import { ownUsage } from './usage.js';

const MAX_LOG_LINE_BYTES = 256 * 1024;

const STARTED_AFRESH: ReportedError = {
  message: 'It began a new conversation in place of the one that it was to continue',
  kind: 'command_failed',
};

/** The events in which a provider streams a text; `undefined` if it sends each text whole. */
export function piecesOf(provider: Provider | undefined): Pieces | undefined {
  return provider?.dialect.pieces;
}

/** A reader for one attempt. Without a provider, the output is taken as plain text. */
export function createOutputReader(
  provider: Provider | undefined,
  options: ReaderOptions,
): OutputReader {
  if (provider?.acp) return new AcpReader(provider, options);
  return new Reader(provider?.dialect, provider?.conversations, options);
}

class Reader implements OutputReader {
  readonly #tails = { stdout: new Tail(), stderr: new Tail() };
  readonly #log = new LineSplitter(MAX_LOG_LINE_BYTES);
  readonly #totals = new FactTotals();
  readonly #events: EventStream | undefined;
  #fileUsage: Usage | undefined;

  constructor(
    private readonly dialect: Dialect | undefined,
    private readonly conversations: Conversations | undefined,
    private readonly options: ReaderOptions,
  ) {
    this.#events = dialect && new EventStream(dialect);
  }

  get startedAfresh(): boolean {
    const asked = this.options.continues?.id;
    const given = this.#totals.sessionId;
    if (!this.conversations?.mayStartAfresh || asked === undefined) return false;
    return given !== undefined && given !== asked;
  }

  get tally(): Tally {
    const earlier = this.startedAfresh ? undefined : this.options.continues?.usage;
    const cumulative = this.conversations?.cumulative ?? [];
    // Events inside a plain answer are an example, and were never billed.
    const totals = this.#events?.isQuoted ? new FactTotals() : this.#totals;
    const tally = totals.tally(earlier, cumulative);
    const filed = this.#fileUsage;
    if (!filed) return tally;
    return { ...tally, counted: earlier ? ownUsage(filed, earlier, cumulative) : filed };
  }

  push(stream: 'stdout' | 'stderr', chunk: Buffer): readonly Signal[] {
    this.#tails[stream].push(chunk);
    if (!this.#events) return textActivity(chunk);
    if (stream === 'stderr') return this.#record(this.#readLog(chunk));
    const signals = this.#record(this.#events.push(chunk));
    return this.#events.isText ? textActivity(chunk) : signals;
  }

  finish({ exitCode, usageText }: Parameters<OutputReader['finish']>[0]): Reading {
    const { dialect } = this;
    const { prompt } = this.options;
    if (usageText) this.#fileUsage = dialect?.readUsageFile?.(Json.parse(usageText));
    const reading = this.#structuredReading(exitCode);
    const output = {
      exitCode,
      stdout: this.#tails.stdout.text(),
      stderr: this.#tails.stderr.text(),
    };
    const isStructured = reading.answer !== undefined;
    const error = reading.error ?? findTextError(output, { dialect, prompt, isStructured });
    const final = dialect?.finalError?.({ ...output, answer: reading.answer, error }) ?? error;

    const read: Reading = {
      ...reading,
      error: final && withOwnWording(final, dialect?.wording),
      usage: this.#fileUsage ? this.tally.counted : reading.usage,
      flagsRefused: exitCode !== 0 && !isStructured && refusesFlags(output.stderr),
    };
    return this.#asContinued(read, output.stderr);
  }

  /** Adds what only matters to a process that was to continue a conversation. */
  #asContinued(reading: Reading, stderr: string): Reading {
    const { conversations } = this;
    const { continues } = this.options;
    if (!conversations || !continues) return reading;
    if (this.startedAfresh) return { ...reading, error: STARTED_AFRESH, conversationLost: true };
    const { error, hasWorked, flagsRefused } = reading;
    if (error === undefined || hasWorked) return { ...reading, conversationLost: false };
    // The CLI's flags may be refused only now, if a tool's extra arguments clash with those that continue.
    const isLost =
      flagsRefused === true || conversations.notFound.test(`${error.message}\n${stderr}`);
    return { ...reading, conversationLost: isLost };
  }

  #structuredReading(exitCode: number): Reading {
    if (!this.#events) return NOTHING_FOUND;
    this.#record(this.#events.end());
    const { hasEvents, isQuoted } = this.#events;
    if (!hasEvents || (isQuoted && exitCode === 0)) return NOTHING_FOUND;
    return this.#totals.toReading(this.tally);
  }

  #record(facts: readonly Fact[]): Signal[] {
    return facts.flatMap((fact) => this.#totals.add(fact) ?? []);
  }

  #readLog(chunk: Buffer): Fact[] {
    const log = this.dialect?.log;
    return log ? this.#log.push(chunk, log.markers).flatMap((line) => readLog(log, line)) : [];
  }
}

function withOwnWording(error: ReportedError, wording: FailurePatterns = []): ReportedError {
  const kind = error.kind ?? wording.find(({ pattern }) => pattern.test(error.message))?.kind;
  return { ...error, kind };
}

function textActivity(chunk: Buffer): Signal[] {
  const line = lastLine(chunk);
  return line === '' ? [] : [activity('text', line)];
}
