import type { LiveStage, LiveWork } from '@cli-router/background/internal';
import { formatDuration } from '@cli-router/core/internal';

const PHASES = {
  preparing: 'Running the checks on the untouched tree',
  running: 'Between two tasks',
  paused: 'Paused; retry a task to go on',
  stopping: 'Stopping',
};

/** A line for each stage that is at work or waits, as plain text. */
export function liveLines({ runs, backlog }: LiveWork): string[] {
  const stages = runs.flatMap(({ task_id, stages }) =>
    (stages.length > 0 ? stages.map(stageWords) : ['between stages']).map((words) =>
      task_id === null ? words : `${task_id} · ${words}`,
    ),
  );
  const isPlain = backlog === null || (backlog.phase === 'running' && stages.length > 0);
  return isPlain ? stages : [PHASES[backlog.phase], ...stages];
}

function stageWords(stage: LiveStage): string {
  const { stage_id, tool, round, started_at, waiting_until, activity } = stage;
  const secondsTo = (time: string): number => Math.round((Date.parse(time) - Date.now()) / 1000);
  if (waiting_until !== null)
    return `${stage_id} waits ${formatDuration(Math.max(secondsTo(waiting_until), 0))} for ${tool}`;
  const time = started_at && formatDuration(Math.max(-secondsTo(started_at), 0));
  return [`${stage_id} on ${tool}`, round > 1 && `round ${round}`, time, activity]
    .filter(Boolean)
    .join(' · ');
}
