import type { LiveRun, LiveStage, LiveWork } from '@cli-router/background/internal';
import {
  formatDollars,
  formatDuration,
  formatMoment,
  formatUsage,
  oneLine,
  routeName,
  workName,
} from '@cli-router/core/internal';

const PHASES = {
  preparing: 'setting up and running the checks',
  running: 'running',
  paused: 'paused until a task is retried',
  stopping: 'stopping',
} as const;

export function liveLines(work: LiveWork, now: number): string[] {
  const { backlog, budget } = work;
  const runLines = ({ task_id, title, stages }: LiveRun): string[] => [
    ...(task_id === null && title === ''
      ? []
      : [oneLine(task_id === null ? title : `${task_id}: ${title}`, 100)]),
    ...indent(stages.flatMap((stage) => stageLines(stage, now))),
  ];

  const spending = formatUsage(work.usage);
  const tasks = Object.entries(backlog?.tasks ?? {})
    .map(([state, count]) => `${count} ${state.replace('_', ' ')}`)
    .join(', ');
  return [
    `${workName(work)}: ${PHASES[backlog?.phase ?? 'running']}, started ${since(work.started_at, now)} ago`,
    ...indent([
      ...(tasks ? [`tasks: ${tasks}`] : []),
      ...(spending ? [`spent: ${spending}`] : []),
      ...(budget === null ? [] : [`budget: ${formatDollars(budget)}`]),
      ...(backlog?.until ? [`no task starts after ${formatMoment(backlog.until)}`] : []),
      ...work.runs.flatMap(runLines),
    ]),
  ];
}

export function stageLines(stage: LiveStage, now: number): string[] {
  const { stage_id, tool, round, started_at, waiting_until } = stage;

  const name = round > 1 ? `${stage_id}, round ${round}` : stage_id;
  if (waiting_until !== null) {
    const left = formatDuration(Math.max(Date.parse(waiting_until) - now, 0) / 1000);
    return [`${name}: waiting for ${tool} until ${formatMoment(waiting_until)} (${left} more)`];
  }
  const { activity, activity_at } = stage;
  return [
    `${name}: ${routeName(stage)}${started_at === null ? '' : `, ${since(started_at, now)}`}`,
    ...(activity && activity_at
      ? [`  ${oneLine(activity, 100)} (${since(activity_at, now)} ago)`]
      : []),
  ];
}

function since(time: string, now: number): string {
  return formatDuration(Math.max(now - Date.parse(time), 0) / 1000);
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
