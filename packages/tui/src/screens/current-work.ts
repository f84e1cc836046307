// The live and unreviewed work with which the main menu leads.
import { listBacklogs, type Backlog } from '@cli-router/backlog/internal';
import { oneLine } from '@cli-router/core/internal';
import {
  backlogName,
  liveLines,
  readStatus,
  type BranchStates,
  type LiveWork,
  type StatusNeed,
} from '@cli-router/report/internal';
import { readRun } from '@cli-router/workflow/internal';
import { backlogScreen } from '../backlog/screen.js';
import { openRun } from '../run/run-and-show.js';
import type { Session } from '../session.js';
import { labelled } from '../text/facts.js';
import type { Cell } from '../text/table.js';
import type { Row } from '../widgets/list.js';
import { tallyOf } from './backlogs.js';

export interface WorkEntry extends Row {
  readonly open: (session: Session) => Promise<void>;
}

/** More would push the other entries off a small screen. Backlog and Runs list the rest. */
const MOST_ENTRIES = 5;
const NAME_LENGTH = 28;

const RUN_NEEDS: Readonly<Partial<Record<StatusNeed['next_step'], string>>> = {
  answer: 'Run: needs your answer',
  approve: 'Run: needs your approval',
  merge: 'Run: ready to merge',
};

/** A backlog that needs the user comes first, and then what is live. `known` spares a caller that polls from asking git again. */
export async function currentWork(session: Session, known?: BranchStates): Promise<WorkEntry[]> {
  const { live, needs } = await readStatus(session.scope, { known });
  // A failure that the user has just been shown needs no reminder.
  const waiting = needs.filter(
    ({ id, next_step }) => next_step in RUN_NEEDS || !session.seen.has(id),
  );
  const needy = waiting.filter(({ kind }) => kind === 'backlog');
  const ids = [...new Set([...needy, ...live, ...waiting].map(({ id }) => id))];
  const hasBacklog = [...live, ...waiting].some(({ kind }) => kind === 'backlog');
  const backlogs = hasBacklog ? listBacklogs(session.place) : [];
  return ids.slice(0, MOST_ENTRIES).map((id) => {
    const now = live.find((work) => work.id === id);
    const backlog = backlogs.find((each) => each.id === id);
    return backlog
      ? backlogEntry(backlog, now)
      : runEntry(
          session,
          id,
          now,
          waiting.find((need) => need.id === id),
        );
  });
}

function backlogEntry(backlog: Backlog, now: LiveWork | undefined): WorkEntry {
  const tally = tallyOf(backlog);
  return {
    id: backlog.id,
    cells: cellsOf(backlogName(backlog), `Backlog: ${tally}`, now),
    detail: (width) => [
      ...labelled('now', now ? liveLines(now) : [], width),
      ...labelled('tasks', [tally], width),
      ...labelled('branch', [backlog.state.branch?.name], width),
    ],
    open: (session) => backlogScreen(session, backlog),
  };
}

function runEntry(
  { config, place }: Session,
  id: string,
  now: LiveWork | undefined,
  need: StatusNeed | undefined,
): WorkEntry {
  const { prompt } = readRun(config, place, id);
  return {
    id,
    cells: cellsOf(
      prompt || id,
      now ? 'Run: running' : ((need && RUN_NEEDS[need.next_step]) ?? 'Run: did not finish'),
      now,
    ),
    detail: (width) => [
      ...labelled('now', now ? liveLines(now) : [need?.text], width),
      ...labelled('request', [oneLine(prompt, 2 * width)], width),
      ...labelled('run', [id], width),
    ],
    open: (session) => openRun(session, id),
  };
}

function cellsOf(name: string, state: string, now: LiveWork | undefined): Cell[] {
  const tone = now ? 'accent' : 'warning';
  return [
    { text: `${now ? '●' : '!'} ${oneLine(name, NAME_LENGTH)}`, tone },
    { text: state, tone },
  ];
}
