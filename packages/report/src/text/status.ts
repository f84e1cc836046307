// What is live and what needs the user, as lines of plain text.
import {
  formatDollars,
  formatDuration,
  formatMoment,
  formatUsage,
  oneLine,
  routeName,
  workName,
} from '@cli-router/core/internal';
import { commandLine, shellWord } from '@cli-router/workflow/internal';
import type { MachineStatus, Status, StatusNeed } from '../read/status.js';
import { groupBy } from '../summary/collections.js';
import type { LiveRun, LiveStage, LiveWork } from '../summary/live.js';
import { listed } from '../words/quantities.js';
import { tallyWords } from '../words/task.js';
import { quotaLines } from './quota.js';

const MOST_NEEDS = 10;

const PHASES = {
  preparing: 'setting up and running the checks',
  running: 'running',
  paused: 'paused',
  stopping: 'stopping',
} as const;

export function statusLines(status: Omit<Status, 'warnings'>): string[] {
  const { live, needs, pull_requests, quota } = status;
  return [
    ...(live.length > 0 ? live.flatMap(workLines) : ['Nothing is running here.']),
    ...(needs.length > 0 ? ['', 'Needs you:'] : []),
    ...indent([...groupBy(needs, ({ id }) => id).values()].flatMap(needLines)),
    ...(pull_requests.length > 0 ? ['', 'Pull requests:'] : []),
    ...indent(pull_requests.map(({ url, tasks }) => oneLine(`${url} ${tasks.join(', ')}`, 200))),
    ...(quota.length > 0 ? ['', 'Quota:', ...indent(quotaLines(quota))] : []),
  ];
}

/** Each project under its folder, in which its commands are to be typed. */
export function allStatusLines({ projects, quota }: Omit<MachineStatus, 'warnings'>): string[] {
  const blocks = projects.map(({ dir, live, needs }) => [
    `In ${shellWord(dir)}:`,
    ...indent(live.flatMap(workLines)),
    ...indent([...groupBy(needs, ({ id }) => id).values()].flatMap(needLines)),
  ]);
  if (blocks.length === 0)
    blocks.push(['Nothing is running on this machine, and nothing needs you.']);
  if (quota.length > 0) blocks.push(['Quota:', ...indent(quotaLines(quota))]);
  return blocks.flatMap((lines, at) => (at === 0 ? lines : ['', ...lines]));
}

/** A line for each stage that is at work or waits, after one for a phase that is not the usual. */
export function liveLines({ runs, backlog }: LiveWork): string[] {
  const lines = runs.flatMap(({ task_id, stages }) =>
    (stages.length > 0 ? stages.map(stageLine) : ['between stages']).map((line) =>
      listed([task_id, line], ' · '),
    ),
  );
  const isUsual = backlog === null || (backlog.phase === 'running' && lines.length > 0);
  return isUsual ? lines : [PHASES[backlog.phase], ...lines];
}

export function stageLine(stage: LiveStage): string {
  return stageLines(stage)
    .map((line) => line.trim())
    .join(': ');
}

/** The needs of one run or backlog. The advice to merge is last, and is never cut. */
function needLines(needs: readonly StatusNeed[]): string[] {
  const shown = needs.filter(
    ({ next_step }, at) => at < MOST_NEEDS || next_step === 'merge' || next_step === 'push',
  );
  const lines = shown.flatMap((need) => [
    oneLine(`${workName(need)}: ${need.sentence}`, 300),
    ...(need.command ? [`  ${commandLine(need.command)}`] : []),
  ]);
  const rest = needs.length - shown.length;
  return rest > 0 ? [...lines, `and ${rest} more, which its report lists`] : lines;
}

function workLines(work: LiveWork): string[] {
  const { backlog, budget } = work;
  const spending = formatUsage(work.usage);
  const today = backlog?.spent_today ?? null;
  const daily = today === null ? '' : ` a day, of which ${formatDollars(today)} is spent`;
  return [
    `${workName(work)}: ${PHASES[backlog?.phase ?? 'running']}, started ${since(work.started_at)} ago`,
    ...indent([
      ...(backlog ? [`tasks: ${tallyWords(backlog.tasks)}`] : []),
      ...(spending ? [`spent: ${spending}`] : []),
      ...(budget === null ? [] : [`budget: ${formatDollars(budget)}${daily}`]),
      ...(backlog?.until ? [`no task starts after ${formatMoment(backlog.until)}`] : []),
      ...work.runs.flatMap(runLines),
    ]),
  ];
}

function runLines({ task_id, title, stages }: LiveRun): string[] {
  const name = oneLine(listed([task_id, title], ': '), 100);
  return [...(name ? [name] : []), ...indent(stages.flatMap(stageLines))];
}

function stageLines(stage: LiveStage): string[] {
  const { stage_id, tool, round, started_at, waiting_until, activity, activity_at } = stage;
  const name = round > 1 ? `${stage_id}, round ${round}` : stage_id;
  if (waiting_until !== null) {
    const left = formatDuration(Math.max(Date.parse(waiting_until) - Date.now(), 0) / 1000);
    return [`${name}: waiting for ${tool} until ${formatMoment(waiting_until)} (${left} more)`];
  }
  return [
    `${name}: ${listed([routeName(stage), started_at && since(started_at)])}`,
    ...(activity && activity_at ? [`  ${oneLine(activity, 100)} (${since(activity_at)} ago)`] : []),
  ];
}

function since(time: string): string {
  return formatDuration(Math.max(Date.now() - Date.parse(time), 0) / 1000);
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
