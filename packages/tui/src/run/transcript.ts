import type { Config } from '@cli-router/core/internal';
import type { Activity } from '@cli-router/workflow/internal';
import { Condenser, THINKING } from './condenser.js';
import { LineReader } from './line-reader.js';

export interface TranscriptLine {
  readonly key: string;
  readonly text: string;
}

type Stream = 'stdout' | 'stderr';
type Readers = Record<Stream, { readonly lines: LineReader; readonly condenser: Condenser }>;

/** All of the output is in the run folder; the screen needs only the end of it. */
export const KEPT_LINES = 1000;
const LABELS = { tool: '› ', diff: 'edit: ', retry: 'retrying: ', check: 'check: ' };

/** The latest lines from the agents, in bounded memory. */
export class Transcript {
  readonly #config: Config;
  readonly #hasOutput: boolean;
  /** The attempts whose output is read as it is. The others speak through their activity. */
  readonly #readers = new Map<string, Readers>();
  #lines: TranscriptLine[] = [];

  /** Of a run in another process, only the activity is known. */
  constructor(config: Config, hasOutput = true) {
    this.#hasOutput = hasOutput;
    this.#config = config;
  }

  get isFull(): boolean {
    return this.#hasOutput && this.#config.defaults.tuiVerbosity === 'full';
  }

  get lines(): readonly TranscriptLine[] {
    return this.#lines.slice(-KEPT_LINES);
  }

  begin(key: string, toolName: string): void {
    if (!this.#hasOutput) return;
    const tool = this.#config.tools.get(toolName);
    if (!this.isFull && !(tool?.kind === 'command' && tool.output.format === 'text')) return;
    const reader = (): Readers[Stream] => ({ lines: new LineReader(), condenser: new Condenser() });
    this.#readers.set(key, { stdout: reader(), stderr: reader() });
  }

  end(key: string): void {
    for (const { lines, condenser } of Object.values(this.#readers.get(key) ?? {})) {
      this.#add(key, this.#filter(lines.end(), condenser));
    }
    this.#readers.delete(key);
  }

  /** Returns what the chunk shows the stage to be doing. */
  output(key: string, stream: Stream, chunk: Buffer): Activity | undefined {
    const reader = this.#readers.get(key)?.[stream];
    if (!reader) return undefined;
    const lines = this.#filter(reader.lines.push(chunk), reader.condenser);
    this.#add(key, lines);
    const text = this.isFull ? undefined : lines.at(-1);
    return text === undefined ? undefined : { key, kind: 'text', text };
  }

  /** Returns the activity, unless `output` has already reported it from the raw text. */
  activity(activity: Activity): Activity | undefined {
    const { key, kind, text } = activity;
    if (this.#readers.has(key) && kind !== 'check') {
      return this.isFull || kind !== 'text' ? activity : undefined;
    }
    if (kind === 'text') this.#add(key, this.#filter(text.split('\n'), new Condenser()));
    else if (kind !== 'thinking')
      this.#add(key, [LABELS[kind] + text.trim().split('\n', 1).join('')]);
    else if (this.#lines.findLast((line) => line.key === key)?.text !== THINKING)
      this.#add(key, [THINKING]);
    return activity;
  }

  #filter(lines: readonly string[], condenser: Condenser): readonly string[] {
    if (this.isFull) return lines;
    return lines.flatMap((line) => condenser.take(line)).filter((line) => line.trim() !== '');
  }

  #add(key: string, lines: readonly string[]): void {
    for (const text of lines.slice(-KEPT_LINES)) this.#lines.push({ key, text });
    if (this.#lines.length > 2 * KEPT_LINES) this.#lines = this.#lines.slice(-KEPT_LINES);
  }
}
