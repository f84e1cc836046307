import { foldBy, type Dated, type FactsOf } from '@cli-router/store/internal';
import { BRANCH_FACTS } from './facts/branch.js';
import { PULL_REQUEST_FACTS } from './facts/pull-requests.js';
import { REQUEST_FACTS } from './facts/requests.js';
import { SESSION_FACTS } from './facts/session.js';
import { SOURCE_FACTS } from './facts/source.js';
import { TASK_FACTS } from './facts/task.js';
import type { BacklogState } from './state.js';

const FACTS = {
  ...SESSION_FACTS,
  ...SOURCE_FACTS,
  ...BRANCH_FACTS,
  ...TASK_FACTS,
  ...REQUEST_FACTS,
  ...PULL_REQUEST_FACTS,
};

export type BacklogFact = FactsOf<typeof FACTS>;

/** What a person may ask of one task. */
export type TaskRequest = FactsOf<typeof REQUEST_FACTS>;

/** One line of a backlog's journal. Secrets are redacted, but text may hold control characters. */
export type BacklogEntry = Dated<BacklogFact>;

const foldEntry = foldBy(FACTS);

/** Changes `state` in place, so that an entry costs the same however many tasks there are. */
export function applyEntry(state: BacklogState, entry: BacklogEntry): BacklogState {
  foldEntry(state, entry);
  state.updatedAt = entry.time;
  return state;
}
