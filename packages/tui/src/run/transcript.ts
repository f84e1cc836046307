import { StringDecoder } from 'node:string_decoder';
import type { Config } from '@cli-router/core/internal';
import type { Activity } from '@cli-router/workflow/internal';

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
  /** The attempts whose output is read as it is. The others speak through their activity. */
  readonly #readers = new Map<string, Readers>();
  #lines: TranscriptLine[] = [];

  /** Of a run in another process, only the activity is known. */
  constructor(
    private readonly config: Config,
    private readonly hasOutput = true,
  ) {}

  get isFull(): boolean {
    return this.hasOutput && this.config.defaults.tuiVerbosity === 'full';
  }

  get lines(): readonly TranscriptLine[] {
    return this.#lines.slice(-KEPT_LINES);
  }

  begin(key: string, toolName: string): void {
    if (!this.hasOutput) return;
    const tool = this.config.tools.get(toolName);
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

const LONGEST_LINE = 2000;

/** Splits a stream into lines, and drops the end of any that is too long to show. */
class LineReader {
  readonly #decoder = new StringDecoder();
  #partial = '';

  push(chunk: Buffer): string[] {
    const lines = (this.#partial + this.#decoder.write(chunk))
      .split('\n')
      .map((line) => line.slice(0, LONGEST_LINE));
    this.#partial = lines.pop() ?? '';
    return lines;
  }

  /** The last line, if it had no line break. */
  end(): string[] {
    return this.#partial === '' ? [] : [this.#partial];
  }
}

const THINKING = 'thinking…';

const THINKING_START = /^\s*<think(?:ing)?>/i;
const THINKING_END = /<\/think(?:ing)?>\s*(.*)/is;
const DIFF_START = /^(?:diff --git |--- (?:a\/|\/dev\/null)|@@ -\d)/;
const HUNK_START = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const HUNK_LINE = /^(?:[ +\\-]|$)/;
/** Models miscount, so a changed line may follow a full hunk; a Markdown bullet there is prose. */
const DIFF_LINE =
  /^(?![-+] \S)(?:[ +\\@-]|diff |index |(?:new|deleted|old) (?:file )?mode |similarity |rename |Binary )/;

/** Collapses each thinking block and each unified diff in plain output to one line. */
class Condenser {
  #inside: 'thinking' | 'diff' | 'fenced diff' | undefined;
  /** The lines that the hunk's header has promised, a context line counting for both sides. */
  #owed = 0;

  /** What to show for a line: nothing, if it belongs to a block that has had its line. */
  take(line: string): string[] {
    if (this.#inside === 'thinking') return this.#afterThinking(line);
    if (this.#inside === 'fenced diff') {
      if (line.startsWith('```')) this.#inside = undefined;
      return [];
    }
    if (this.#inside === 'diff' && this.#continuesDiff(line)) return [];
    this.#inside = undefined;
    return this.#open(line);
  }

  #open(line: string): string[] {
    if (THINKING_START.test(line)) {
      this.#inside = 'thinking';
      return [THINKING, ...this.#afterThinking(line)];
    }
    if (/^```(?:diff|patch)\b/.test(line)) this.#inside = 'fenced diff';
    else if (DIFF_START.test(line) && this.#continuesDiff(line)) this.#inside = 'diff';
    else return [line];
    const [, file] = /^(?:diff --git|---) a\/(\S+)/.exec(line) ?? [];
    return [file === undefined ? 'diff…' : `diff of ${file}…`];
  }

  #afterThinking(line: string): string[] {
    const [closed, rest] = THINKING_END.exec(line) ?? [];
    if (closed) this.#inside = undefined;
    return rest ? [rest] : [];
  }

  #continuesDiff(line: string): boolean {
    if (this.#owed > 0 && HUNK_LINE.test(line)) {
      if (!line.startsWith('\\')) this.#owed -= /^[-+]/.test(line) ? 1 : 2;
      return true;
    }
    const [header, before = '1', after = '1'] = HUNK_START.exec(line) ?? [];
    this.#owed = header ? Number(before) + Number(after) : 0;
    return DIFF_LINE.test(line);
  }
}

export function condense(text: string): string {
  const condenser = new Condenser();
  return text
    .split('\n')
    .flatMap((line) => condenser.take(line))
    .join('\n');
}
