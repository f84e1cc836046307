import { sumUsage, type Config, type Usage } from '@cli-router/core/internal';
import {
  describeEvent,
  RunBoard,
  type Activity,
  type Host,
  type RunEvent,
} from '@cli-router/workflow/internal';
import type { Tone } from '../text/layout.js';
import type { Notice } from '../ui/screen.js';
import { Transcript } from './transcript.js';

/** What is known of a run so far. */
export class RunProgress {
  readonly board = new RunBoard();
  readonly transcript: Transcript;
  /** Fallbacks, checks and warnings. They are kept apart, where no flood of output can bury them. */
  readonly notes: Notice[] = [];
  startedAt = Date.now();
  usage: Usage = sumUsage([]);

  constructor(config: Config, { hasOutput = true } = {}) {
    this.transcript = new Transcript(config, hasOutput);
  }

  get listeners(): Pick<Host, 'onEvent' | 'onActivity' | 'onOutput' | 'onWarning'> {
    const note = (activity: Activity | undefined): void => activity && this.board.note(activity);
    return {
      onEvent: (event) => this.#apply(event),
      onActivity: (activity) => note(this.transcript.activity(activity)),
      onOutput: (key, stream, chunk) => note(this.transcript.output(key, stream, chunk)),
      onWarning: (message) => this.notes.push({ tone: 'warning', text: `warning: ${message}` }),
    };
  }

  #apply(event: RunEvent): void {
    this.board.apply(event);
    if (event.event === 'workflow_started') this.startedAt = Date.parse(event.time);
    if (event.event === 'stage_started') this.transcript.begin(event.key, event.tool);
    if (event.event === 'stage_finished') {
      this.transcript.end(event.key);
      this.usage = sumUsage([this.usage, event.usage]);
    }
    const tone = toneOf(event);
    const text = describeEvent(event);
    if (tone && text) this.notes.push({ tone, text });
  }
}

/** `undefined` for an event that the stage's own row tells well enough. */
function toneOf(event: RunEvent): Tone | undefined {
  switch (event.event) {
    case 'fallback':
    case 'waiting':
      return 'warning';
    case 'check_finished':
      return event.passed ? 'good' : 'bad';
    case 'workflow_started':
      return 'faint';
    default:
      return undefined;
  }
}
