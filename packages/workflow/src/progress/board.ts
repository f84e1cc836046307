import { formatDuration, oneLine } from '@cli-router/core/internal';
import type { Activity, RunEvent } from '../state/events.js';
import { describeRoute } from './describe.js';

const ACTIVITY_LENGTH = 200;

export interface StageRow {
  readonly key: string;
  readonly state: 'pending' | 'running' | 'waiting' | 'passed' | 'failed' | 'skipped';
  readonly route: string;
  readonly round: number;
  /** In epoch milliseconds, as are the next two. */
  readonly startedAt?: number | undefined;
  readonly finishedAt?: number | undefined;
  readonly waitingUntil?: number | undefined;
  readonly waitingFor?: 'reset' | 'retry' | undefined;
  /** One line of plain text. */
  readonly activity: string;
}

/** Folds a run's events and activity into one row per stage, for a live display. */
export class RunBoard {
  readonly #rows = new Map<string, StageRow>();

  get rows(): readonly StageRow[] {
    return [...this.#rows.values()];
  }

  apply(event: RunEvent): void {
    const time = Date.parse(event.time);
    switch (event.event) {
      case 'workflow_started':
        for (const stage of event.stages) {
          const state = stage.finished ? 'passed' : 'pending';
          this.#rows.set(stage.key, {
            key: stage.key,
            state,
            route: describeRoute(stage),
            round: 1,
            activity: '',
          });
        }
        return;
      case 'stage_started': {
        this.#admit(event.key, event.race_of);
        const route = describeRoute(event);
        const { round } = event;
        const clocks = { startedAt: time, finishedAt: undefined, waitingUntil: undefined };
        this.#update(event.key, { state: 'running', route, round, activity: '', ...clocks });
        return;
      }
      case 'stage_finished': {
        this.#admit(event.key, event.race_of);
        const ended = event.failure_kind === null && !event.unsettled ? 'passed' : 'failed';
        const isOut =
          event.race_of && (event.race === 'lost' || event.failure_kind === 'interrupted');
        const state = isOut ? 'skipped' : event.question === undefined ? ended : 'pending';
        const activity = oneLine(
          [event.failure_kind, event.error, event.question].filter(Boolean).join(': '),
          ACTIVITY_LENGTH,
        );
        this.#update(event.key, { state, round: event.round, finishedAt: time, activity });
        return;
      }
      case 'waiting': {
        // The last route tried may not be the one whose limit is awaited.
        const route = oneLine(event.tool, ACTIVITY_LENGTH);
        const waitingUntil = Date.parse(event.until);
        this.#update(event.key, {
          state: 'waiting',
          route,
          waitingUntil,
          waitingFor: event.reason,
        });
        return;
      }
      case 'workflow_finished':
        for (const { key, state } of this.rows) {
          if (state === 'pending' && event.status !== 'paused')
            this.#update(key, { state: 'skipped' });
          if (state === 'running' || state === 'waiting')
            this.#update(key, { state: 'failed', finishedAt: time });
        }
        return;
      case 'fallback':
      case 'git_slow':
      case 'check_finished':
        return;
    }
  }

  note({ key, kind, text }: Activity): void {
    const activity = summarise(kind, text);
    // A resumed stage may go straight to its checks, with no attempt to announce it.
    const startedAt = this.#rows.get(key)?.startedAt ?? Date.now();
    if (activity) this.#update(key, { state: 'running', startedAt, activity });
  }

  /** The entries of a race take the place of their stage's row. */
  #admit(key: string, stage: string | undefined): void {
    if (stage === undefined || this.#rows.has(key)) return;
    const { rows } = this;
    const at = rows.findLastIndex((row) => row.key === stage || row.key.startsWith(`${stage}/`));
    const added: StageRow = { key, state: 'pending', route: '', round: 1, activity: '' };
    this.#rows.clear();
    for (const row of rows.toSpliced(at + 1, 0, added))
      if (row.key !== stage) this.#rows.set(row.key, row);
  }

  #update(key: string, changes: Partial<StageRow>): void {
    const row = this.#rows.get(key);
    if (row) this.#rows.set(key, { ...row, ...changes });
  }
}

function summarise(kind: Activity['kind'], text: string): string {
  if (kind === 'thinking') return 'thinking…';
  const lines = text
    .slice(-8 * ACTIVITY_LENGTH)
    .trim()
    .split(/[\r\n]/);
  if (kind === 'text') return oneLine(lines.at(-1) ?? '', ACTIVITY_LENGTH);
  const label = { tool: '', diff: 'edit: ', retry: 'retrying: ', check: 'check: ' }[kind];
  return oneLine(label + (text.trimStart().split('\n', 1)[0] ?? ''), ACTIVITY_LENGTH);
}

/** Such as `limit resets in 4m05s`. `now` is in epoch milliseconds. */
export function countdown({ waitingFor, waitingUntil = 0 }: StageRow, now: number): string {
  const left = formatDuration(Math.max(Math.ceil((waitingUntil - now) / 1000), 0));
  return `${waitingFor === 'retry' ? 'next try' : 'limit resets'} in ${left}`;
}
