// Each start of a backlog, from its baseline to its end.
import type { CheckRun, RunCommands } from '@cli-router/workflow/internal';
import type { BacklogLimits, BaselineCheck, KeptSettings, StopReason } from '../entries.js';
import {
  nextBudgetDay,
  recordedCost,
  secondsRun,
  type BacklogState,
  type TaskRecord,
} from '../state.js';
import { updateSession, updateTask } from './update.js';

export interface Started {
  readonly pid: number;
  /** Marks the processes of this router. */
  readonly supervisor: string;
  readonly sandbox?: BacklogState['sandbox'];
  readonly limits: BacklogLimits;
  readonly cwd?: string;
  /** The config's file, if that was named. */
  readonly config?: string | undefined;
  readonly settings?: KeptSettings;
  /** The budget counts from this start. */
  readonly afresh?: boolean;
}

export interface BacklogEnd {
  readonly reason: StopReason;
  readonly exit_code: number;
  readonly error?: string | undefined;
}

export const SESSION_FACTS = {
  backlog_started(state: BacklogState, fact: Started, time: string): void {
    const { pid, supervisor, cwd, config, settings, limits, afresh } = fact;
    state.earlierSeconds = afresh ? 0 : secondsRun(state);
    const ranUnconfined =
      !state.sandbox && [...state.tasks.values()].some(({ runs }) => runs.length > 0);
    state.sandbox = ranUnconfined && !afresh ? undefined : fact.sandbox;
    if (afresh) {
      state.period++;
      state.spentBefore = recordedCost(state);
    }
    if (limits.budget_per === 'day' && Date.parse(time) >= nextBudgetDay(state))
      state.day = { began: time, spentBefore: recordedCost(state) };
    if (!limits.alone) state.nightStartedAt = time;
    state.session = {
      pid,
      supervisor,
      cwd,
      config,
      settings,
      limits,
      startedAt: time,
      started: new Set(),
      stopped: new Set(),
      wanted: new Set([...state.tasks].flatMap(([id, { isSentBack }]) => (isSentBack ? id : []))),
      failuresInARow: 0,
      isPreparing: false,
      stop: undefined,
      paused: undefined,
      warnings: [],
    };
    for (const id of state.tasks.keys()) updateTask(state, id, afterRestart);
  },

  commands_chosen(state: BacklogState, { setup, checks }: RunCommands): void {
    state.commands = { setup, checks };
  },

  check_left_out(state: BacklogState, { command }: { command: string }): void {
    const { setup = null, checks = [] } = state.commands ?? {};
    state.commands = { setup, checks: checks.filter((check) => check.command !== command) };
  },

  baseline_started(state: BacklogState): void {
    // The setup, the included files or the machine may have changed since.
    state.checkRuns.clear();
    updateSession(state, { isPreparing: true });
  },

  /** The checks ran in a clean worktree. */
  checks_ran({ checkRuns }: BacklogState, { run }: { run: CheckRun }): void {
    checkRuns.set(run.tree, [...(checkRuns.get(run.tree) ?? []), run]);
  },

  /** `made` lists the files that the checks made, and that git does not ignore. */
  baseline_checked(
    state: BacklogState,
    fact: {
      checks: readonly BaselineCheck[];
      made: readonly string[];
      rewritten?: BacklogState['rewrittenByChecks'];
    },
  ): void {
    state.baseline = fact.checks;
    state.madeByChecks = fact.made;
    state.rewrittenByChecks = fact.rewritten ?? {};
    updateSession(state, { isPreparing: false });
  },

  /** This is recorded before the worktree is made. Worktrees lie outside the project, so the path is absolute. */
  worktree_added(state: BacklogState, { worktree }: { worktree: string }): void {
    state.worktrees.add(worktree);
  },

  worktree_removed(state: BacklogState, { worktree }: { worktree: string }): void {
    state.worktrees.delete(worktree);
  },

  /** The setup and the baseline have passed, and tasks may start. */
  queue_opened(state: BacklogState): void {
    updateSession(state, { isOpen: true });
  },

  stop_requested(state: BacklogState, { after_task }: { after_task: boolean }): void {
    if (state.session?.stop !== 'now')
      updateSession(state, { stop: after_task ? 'after_task' : 'now' });
  },

  /** A backlog that is fed stays up where another would end. A retry lets it go on. */
  queue_paused(
    state: BacklogState,
    { reason, until }: { reason: StopReason; until?: string | undefined },
  ): void {
    updateSession(state, { paused: reason, pausedUntil: until });
  },

  /** The limit that paused a backlog that is fed has reset. */
  queue_resumed(state: BacklogState): void {
    updateSession(state, { paused: undefined });
  },

  /** A backlog that is fed has begun another day. */
  budget_renewed(state: BacklogState, _fact: object, time: string): void {
    state.day = { began: time, spentBefore: recordedCost(state) };
    if (state.session?.paused === 'budget') updateSession(state, { paused: undefined });
  },

  warning(state: BacklogState, { message }: { message: string }): void {
    state.session?.warnings.push(message);
  },

  backlog_ended(state: BacklogState, { reason, exit_code, error }: BacklogEnd, time: string): void {
    updateSession(state, { end: { time, reason, exitCode: exit_code, error }, isPreparing: false });
  },
};

function afterRestart({ progress }: TaskRecord): Partial<TaskRecord> {
  if (progress === 'cancelled') return { work: undefined };
  return progress === 'running' ? { progress: 'pending' } : {};
}
