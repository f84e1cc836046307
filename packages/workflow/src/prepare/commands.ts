// The setup and the checks of a run: those of the flags, of the config and of the project.
import {
  commandCheck,
  displayPath,
  Graph,
  layerAt,
  oneLine,
  ownFixLoop,
  RouterError,
  type Check,
  type KeyPath,
  type Selection,
  type Stage,
  type Workflow,
} from '@cli-router/core/internal';
import type { ProjectCheck } from '@cli-router/store/internal';
import type { RunOptions } from '../options/host.js';
import { findProjectCommands, type SourcedCommand } from '../setup/project.js';

/** The shell commands that a run starts besides its agents, and where each came from. */
export interface RunCommands {
  /** Runs in each new worktree. */
  readonly setup: SourcedCommand | null;
  readonly checks: readonly SourcedCommand[];
}

interface CheckedWorkflow {
  /** With the project's checks and those of `--check` on its last edit stage, in a fix loop. */
  readonly workflow: Workflow;
  readonly commands: RunCommands;
  readonly projectChecks: readonly ProjectCheck[];
}

type Request = Pick<RunOptions, 'cwd' | 'config' | 'plan' | 'checks' | 'setup' | 'projectChecks'>;

/** @throws {RouterError} if `--check` is given, and no edit stage will run. */
export function withCommands(
  declared: Workflow,
  selection: Selection,
  request: Request,
): CheckedWorkflow {
  const { cwd, plan, checks = [] } = request;
  const stages = new Graph(declared, selection).ordered.map(({ stage }) => stage);
  const asksProject = stages.some((stage) => stage.access === 'edit' && stage.projectChecks);
  const projectChecks = asksProject
    ? (request.projectChecks ?? findProjectCommands(cwd).checks)
    : [];
  const ownFile = plan
    ? displayPath(plan.path ?? 'stdin', cwd)
    : fileOf(request, ['workflows', declared.name, 'stages']);

  // A command that the user wrote out keeps its own timeout, and is never optional.
  const own = stages.flatMap((stage) => stage.checks.flatMap(commandOf));
  const flagged = [...new Set(checks)].filter((command) => !own.includes(command));
  const detected = projectChecks.filter(({ command }) => ![...own, ...flagged].includes(command));
  const added = [
    ...detected.map(({ command, kind }) => ({
      ...commandCheck(command),
      ...(kind !== 'tests' && { isOptional: true }),
    })),
    ...[...new Set(checks)].map((command) => commandCheck(command)),
  ];
  return {
    workflow: added.length > 0 ? withChecks(declared, selection, added) : declared,
    projectChecks,
    commands: {
      setup: chooseSetup(request, asksProject || request.projectChecks !== undefined),
      checks: [
        ...[...new Set(own)].map((command) => ({ command, source: ownFile })),
        ...detected.map(({ command, source }) => ({ command, source })),
        ...flagged.map((command) => ({ command, source: '--check' })),
      ],
    },
  };
}

/** `--setup`, else the config's, else the project's own if `mayDetect`. */
export function chooseSetup(
  request: Pick<Request, 'cwd' | 'config' | 'setup'>,
  mayDetect: boolean,
): SourcedCommand | null {
  const { worktreeSetup } = request.config.defaults;
  if (request.setup !== undefined) return { command: request.setup, source: '--setup' };
  if (worktreeSetup !== undefined)
    return { command: worktreeSetup, source: fileOf(request, ['defaults', 'worktree_setup']) };
  return mayDetect ? (findProjectCommands(request.cwd).setup ?? null) : null;
}

/** One line for the setup and for each check. */
export function describeCommands({ setup, checks }: RunCommands): string[] {
  const line = (label: string, { command, source }: SourcedCommand): string =>
    `${label}: ${oneLine(command, 300)} (from ${source})`;
  return [
    ...(setup ? [line('setup', setup)] : []),
    ...checks.map((check) => line('check', check)),
    ...(checks.length === 0
      ? ['no check: nothing will test the work. Name one with --check CMD']
      : []),
  ];
}

function fileOf({ cwd, config }: Pick<Request, 'cwd' | 'config'>, keys: KeyPath): string {
  return displayPath(layerAt(config.layers, keys)?.source ?? config.source, cwd);
}

function withChecks(workflow: Workflow, selection: Selection, added: readonly Check[]): Workflow {
  return withLastEdit(workflow, selection, 'A check', ({ id, checks, onReject }) => {
    const present = checks.flatMap(commandOf);
    const isNew = (check: Check): boolean => !present.includes(commandOf(check)[0] ?? '');
    return {
      checks: [...checks, ...added.filter(isNew)],
      onReject: onReject ?? ownFixLoop(id),
    };
  });
}

function commandOf(check: Check): string[] {
  return check.type === 'command' ? [check.command] : [];
}

/**
 * The workflow with a change to the last edit stage that will run.
 * @throws {RouterError} if no edit stage will. `subject` names what needed one.
 */
export function withLastEdit(
  workflow: Workflow,
  selection: Selection,
  subject: string,
  change: (stage: Stage) => Partial<Stage>,
): Workflow {
  const { ordered } = new Graph(workflow, selection);
  const last = ordered.findLast(({ stage }) => stage.access === 'edit')?.stage;
  if (!last)
    throw new RouterError('usage', `${subject} needs a stage that edits, and none would run.`);
  const stages = workflow.stages.map((stage) =>
    stage === last ? { ...stage, ...change(stage) } : stage,
  );
  return { ...workflow, stages };
}
