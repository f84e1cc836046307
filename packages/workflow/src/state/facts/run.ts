import type { Caution, Findings, Manifest } from '@cli-router/store/internal';
import { addSeconds, secondsOf, type RunState } from '../run-state.js';

/** What a run is, fixed when it first opens. */
export type RunIdentity = Pick<
  Manifest,
  'format_version' | 'run_id' | 'command' | 'workflow' | 'user_prompt' | 'plan_path' | 'branch'
> &
  Pick<RunState, 'parent'>;

export interface PlannedStage {
  /** The stage's id, or `id#2` when it was selected again. Events and activity name it by this. */
  readonly key: string;
  readonly tool: string;
  readonly model: string | null;
  readonly effort: string | null;
  readonly source: string;
  readonly depends_on: readonly string[];
  /** It passed before this run was resumed. */
  readonly finished: boolean;
}

/** What each router that takes the run up says anew. */
export interface Opening extends Pick<Manifest, 'config' | 'request' | 'warnings'> {
  readonly supervisor: string;
  readonly stages: readonly PlannedStage[];
}

/** A run that was saved before runs had journals, and what its traces add to its manifest. */
interface Imported extends Pick<RunState, 'running' | 'marks'> {
  readonly manifest: Manifest;
}

export interface RunEnding
  extends
    Pick<
      Manifest,
      'status' | 'outcome' | 'failure_kind' | 'error' | 'unavailable' | 'tool' | 'prompt' | 'result'
    >,
    Findings {
  readonly exit_code: number;
}

const NOT_ENDED = {
  status: 'running',
  exit_code: null,
  failure_kind: null,
  error: null,
  unavailable: undefined,
  finished_at: null,
  outcome: null,
  cautions: undefined,
  changes: undefined,
  evidence: undefined,
  holds: undefined,
  question: undefined,
  next_step: undefined,
} as const;

/** A journal begins with one of these. */
export const FIRST_FACTS = {
  run_started: (fact: Opening & { run: RunIdentity }, time: string): RunState => ({
    ...fact.run,
    ...opened(fact, time),
    started_at: time,
    updated_at: time,
    duration_seconds: 0,
    diff: null,
    trees: undefined,
    progress: new Map(),
    attempts: [],
    running: [],
    marks: [],
  }),

  run_imported: ({ manifest, running, marks }: Imported, time: string): RunState => {
    const { stages, progress, ...rest } = manifest;
    return {
      ...rest,
      opened_at: time,
      updated_at: time,
      supervisor: progress.supervisor,
      trees: progress.trees,
      git: progress.git,
      progress: new Map(progress.stages.map((stage) => [stage.key, stage])),
      attempts: stages,
      running,
      marks,
      waiting: [],
    };
  },
};

export const RUN_FACTS = {
  run_resumed: (state: RunState, fact: Opening, time: string): RunState => ({
    ...state,
    ...opened(fact, time),
    duration_seconds: secondsOf(state),
  }),

  warned: (
    state: RunState,
    { message, code }: { message: string; code?: Caution['code'] | undefined },
  ): RunState => ({
    ...state,
    warnings: [...state.warnings, message],
    ...(code && { raised: [...(state.raised ?? []), { code, message }] }),
  }),

  /** `seconds` is how long this router had the run, by a clock that is never set. */
  run_stopped: (
    state: RunState,
    { ending, seconds }: { ending: RunEnding; seconds: number },
    time: string,
  ): RunState => ({
    ...state,
    ...ending,
    finished_at: time,
    duration_seconds: addSeconds(state.duration_seconds, seconds),
    waiting: [],
  }),
};

type Opened = typeof NOT_ENDED & Omit<Opening, 'stages'> & Pick<RunState, 'opened_at' | 'waiting'>;

function opened({ config, request, warnings, supervisor }: Opening, time: string): Opened {
  return { ...NOT_ENDED, config, request, warnings, supervisor, opened_at: time, waiting: [] };
}
