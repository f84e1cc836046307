import {
  formatDuration,
  oneLine,
  resolvePath,
  RouterError,
  type Place,
} from '@cli-router/core/internal';
import {
  countdown,
  describeEvent,
  eventLine,
  openEventFile,
  RunBoard,
  type Activity,
  type RunEvent,
  type StageRow,
} from '@cli-router/workflow/internal';
import type { Context } from '../context.js';
import type { TERMINAL_OPTIONS } from '../declarations/options.js';
import { paint, printWarning, streamOf, type Tone } from '../output/print.js';

/** Where a run or a backlog shows what it is doing. The caller stops `progress`. */
export interface Displays {
  readonly progress: Progress | undefined;
  readonly events: EventLog | undefined;
  readonly onWarning: (message: string) => void;
}

export function openDisplays({ options, here }: Context<typeof TERMINAL_OPTIONS>): Displays {
  if (options.events === '-' && options.json) {
    throw new RouterError(
      'usage',
      '--json and --events - both want stdout. Send the events to a file.',
    );
  }
  const progress = options.quiet ? undefined : new Progress();
  const onWarning = (message: string): void => {
    progress?.erase();
    printWarning(message);
  };
  const events =
    options.events === undefined ? undefined : openEventLog(options.events, here, onWarning);
  return { progress, events, onWarning };
}

interface EventLog {
  /** The file's absolute path; `undefined` for stdout. */
  readonly file: string | undefined;
  readonly write: (event: RunEvent) => void;
}

/** Opens the target of `--events`. A file is appended to, and each line is there at once. */
export function openEventLog(
  target: string,
  place: Place,
  warn: (message: string) => void,
): EventLog {
  if (target === '-')
    return { file: undefined, write: (event) => void streamOf('stdout').write(eventLine(event)) };
  const file = resolvePath(target, place);
  return { file, write: openEventFile(file, warn, target) };
}

const FRAME_MS = 120;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

/**
 * A line on stderr for each thing that happens. On a terminal, a line for each running stage stands
 * below those, and is redrawn.
 */
class Progress {
  readonly #stream = streamOf('stderr');
  /** By the id of a backlog's task; a run by itself has none. */
  readonly #boards = new Map<string | undefined, RunBoard>();
  readonly #timer: NodeJS.Timeout | undefined;
  #drawn = 0;
  #suspended = false;

  constructor() {
    const isLive = this.#stream.isTTY && process.env.TERM !== 'dumb';
    this.#timer = isLive ? setInterval(() => this.#draw(), FRAME_MS).unref() : undefined;
  }

  event(event: RunEvent, task?: string): void {
    if (this.#timer && event.event === 'workflow_started') this.#boards.set(task, new RunBoard());
    if (event.event === 'workflow_finished') this.#boards.delete(task);
    this.#boards.get(task)?.apply(event);
    const line = describeEvent(event);
    if (line !== undefined) this.line(line, toneOf(event), task);
  }

  line(text: string, tone: Tone, task?: string): void {
    this.erase();
    this.#stream.write(`${paint('stderr', tone, labelled(text, task))}\n`);
  }

  activity(activity: Activity, task?: string): void {
    this.#boards.get(task)?.note(activity);
  }

  /** Makes way for other output; the live lines come back with the next frame. */
  erase(): void {
    if (this.#drawn > 0) this.#stream.write(`\x1b[${this.#drawn}A\r\x1b[J`);
    this.#drawn = 0;
  }

  async suspend<Result>(work: () => Promise<Result>): Promise<Result> {
    this.erase();
    this.#suspended = true;
    return work().finally(() => (this.#suspended = false));
  }

  stop(): void {
    clearInterval(this.#timer);
    this.erase();
  }

  #draw(): void {
    if (this.#suspended) return;
    const lines = [...this.#boards]
      .flatMap(([task, { rows }]) => rows.map((row) => ({ ...row, key: labelled(row.key, task) })))
      .filter(({ state }) => state === 'running' || state === 'waiting')
      .slice(0, Math.max((this.#stream.rows || 24) - 2, 1))
      .map((row) => `${liveLine(row, this.#stream.columns || 80)}\x1b[K\n`);
    const up = this.#drawn > 0 ? `\x1b[${this.#drawn}A` : '';
    // With wrapping off, a line of wide characters cannot spill over and spoil the count.
    if (up || lines.length > 0)
      this.#stream.write(`${up}\r\x1b[?7l${lines.join('')}\x1b[?7h\x1b[J`);
    this.#drawn = lines.length;
  }
}

function labelled(text: string, task: string | undefined): string {
  return task === undefined ? text : `[${task}] ${text}`;
}

function liveLine(row: StageRow, columns: number): string {
  const { key, route, round, startedAt = 0, waitingUntil, activity } = row;
  const now = Date.now();
  const clock =
    waitingUntil === undefined ? formatDuration((now - startedAt) / 1000) : countdown(row, now);
  const parts = [
    key,
    round > 1 && `round ${round}`,
    route,
    clock,
    waitingUntil === undefined && activity,
  ];
  const spinner = SPINNER.charAt(Math.floor(now / FRAME_MS) % SPINNER.length);
  return `${paint('stderr', 'cyan', spinner)} ${oneLine(parts.filter(Boolean).join(' · '), columns - 3)}`;
}

function toneOf(event: RunEvent): Tone {
  if (event.event === 'stage_finished') return event.failure_kind ? 'red' : 'green';
  if (event.event === 'check_finished') return event.passed ? 'dim' : 'red';
  return event.event === 'stage_started' ? 'dim' : 'yellow';
}
