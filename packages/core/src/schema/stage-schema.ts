import { DOLLARS_PATTERN } from '../text/quantities.js';
import { OPERATIONAL_KINDS, type OperationalKind } from '../vocabulary.js';
import {
  byDefault,
  choice,
  count,
  flag,
  list,
  name,
  orText,
  record,
  ref,
  seconds,
  text,
  texts,
  type Schema,
  type ValueOf,
} from './builders.js';

export const routeKeys = {
  cli: name('A configured tool or a built-in provider; `auto` leaves it unset.'),
  tool: name('The same as `cli`.'),
  model: text('The model to ask for; `auto` leaves it unset.'),
  effort: text('The reasoning effort to ask for; `normal` means `medium`.'),
};

const kinds = list<OperationalKind>(
  { enum: OPERATIONAL_KINDS },
  'The failures that allow this fallback.',
);

export const stageDefinitions = {
  route: record(routeKeys),
  racer: orText(record(routeKeys)),
  fallback: orText(
    record({
      ...routeKeys,
      on: kinds,
      true: { ...kinds, description: 'The key `on`, after a YAML 1.1 program has saved it.' },
    }),
  ),
  check: orText(
    record(
      {
        type: choice(
          [
            'test_passes',
            'command',
            'path_exists',
            'glob_exists',
            'file_contains',
            'verdict',
            'changed',
          ],
          'What to check.',
        ),
        command: name('A shell command that must exit 0.'),
        run: name('The same as `command`.'),
        path: name('A file or folder.'),
        contains: text('Text that the file must hold.'),
        value: name("The check's one argument; `path :: text` for file_contains."),
        pass: { ...texts('The verdicts that pass.'), minItems: 1 },
        timeout_seconds: seconds('For a command; 600 by default.'),
      },
      ['type'],
    ),
  ),
};

export const budget: Schema<number | string> = {
  type: ['number', 'string'],
  minimum: 0,
  pattern: DOLLARS_PATTERN,
  examples: ['10', '$2.50'],
  description: 'A run stops once it has cost this many US dollars.',
};

export const onFallback = choice(
  ['keep', 'restore'],
  "`keep` a failed attempt's edits for the fallback, or `restore` the files; needs `track_changes`.",
);

export const fallbacks = list(
  ref(stageDefinitions, 'fallback'),
  'Tried in order when the provider fails.',
);

export const protect = texts('Globs for files that may not be edited, deleted or renamed.');

export const mayChange = texts('Globs for tests and runner files that may change without a hold.');

export const checks = list(
  ref(stageDefinitions, 'check'),
  'Run in order after the stage succeeds.',
);

const judged = record(
  {
    judge: {
      ...ref(stageDefinitions, 'racer'),
      description: 'The route that chooses among the passing changes.',
    },
  },
  ['judge'],
);

export const stageKeys = {
  id: name("The stage's name in artifacts, `--stages` and `depends_on`."),
  description: text('What the stage is for.'),
  ...routeKeys,
  role: text('Takes its route from `roles`.'),
  access: choice(
    ['read-only', 'edit'],
    '`edit`, or `read-only`, which is the default with the id `planner`, the role `reviewer` or an `output_file`.',
  ),
  enabled: byDefault(true, flag('A disabled stage runs only when `--stages` names it.')),
  in_backlog: flag('Takes the place of `enabled` in a backlog.'),
  input_template: byDefault('{user_prompt}', text('The prompt, with placeholders.')),
  input_file: name('A UTF-8 file to use as `input_template`, relative to the file that names it.'),
  output_file: name(
    'The answer is written to this file, atomically. An empty answer fails and leaves the file alone.',
  ),
  updates_plan: flag(
    'Later stages get `output_file` as `{plan_path}`. On by default for the id `planner`.',
  ),
  fallback_tools: fallbacks,
  max_fallback_attempts: count(0, 'How many fallbacks may start.'),
  on_fallback: onFallback,
  depends_on: texts('The stages that must pass first; without it, the one before.'),
  checks,
  project_checks: flag("Add the project's own tests, lint and type check, as `--check` would."),
  protect,
  may_change: mayChange,
  on_reject: record({
    retry_from: name('The stage to run again from; this one by default.'),
    max_rounds: byDefault(3, count(1, 'Rounds in all.')),
    escalate: list(
      ref(stageDefinitions, 'route'),
      "The retried stage's route in round 2, 3 and so on.",
    ),
  }),
  approve: byDefault(false, flag('Stop for approval before this stage.')),
  race: {
    ...list(
      ref(stageDefinitions, 'racer'),
      'Routes that each do the work in a worktree of their own; one change is merged.',
    ),
    minItems: 2,
  },
  pick: {
    ...orText<ValueOf<typeof judged>, 'first' | 'smallest'>(judged),
    pattern: '^(first|smallest)$',
    examples: ['first', 'smallest', '{judge: claude}'],
    default: 'first',
    description:
      'Which entry of `race` wins: the `first` to pass, the `smallest` that passes, or `{judge: CLI}`.',
  },
};
