import { isGroup, type Command, type Group, type Job } from '../args/command.js';
import { GLOBAL_OPTIONS, type OptionTable } from '../args/option.js';
import { BACKGROUND } from './background.js';
import { BACKLOG } from './backlog.js';
import { HISTORY } from './history.js';
import { MERGE } from './merge.js';
import { RUN } from './run.js';
import { SERVE } from './serve.js';
import { SET_UP } from './set-up.js';

export const JOBS: readonly Job[] = [RUN, BACKLOG, BACKGROUND, MERGE, HISTORY, SET_UP, SERVE];

/** What a newcomer needs, which help shows before the rest. */
export const FIRST_COMMANDS = ['run', 'backlog', 'status', 'report', 'merge'];

export const ENTRIES: readonly (Command | Group)[] = JOBS.flatMap(({ commands }) => commands);

/** Commands may give one name two meanings, but must agree on whether it takes a value. */
export const ALL_OPTIONS: OptionTable = Object.fromEntries(
  ENTRIES.flatMap((entry) => (isGroup(entry) ? entry.subcommands : entry))
    .map(({ options = {} }) => options)
    .concat(GLOBAL_OPTIONS)
    .flatMap((table) => Object.entries(table)),
);
