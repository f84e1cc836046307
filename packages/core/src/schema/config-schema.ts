import { REPORTED_KINDS } from '../vocabulary.js';
import {
  amount,
  byDefault,
  choice,
  flag,
  list,
  name,
  named,
  NOT_BLANK,
  record,
  ref,
  seconds,
  text,
  texts,
  type Schema,
} from './builders.js';
import { defaults, failover, sandboxChanges } from './defaults-schema.js';
import { fallbacks, routeKeys, stageDefinitions, stageKeys } from './stage-schema.js';

const words = (description: string): Schema<string | string[]> => ({
  type: ['array', 'string'],
  items: { type: 'string' },
  minItems: 1,
  description,
});

const patterns = texts('Regular expressions for a final error of this kind.');

const tool = record({
  command: words(
    'The program and its arguments: a list, or a string split by shell quoting rules. No shell runs it.',
  ),
  acp: words('Like `command`, for an agent that speaks the Agent Client Protocol.'),
  provider: text(
    'Without `command`, the built-in provider to run. With `command`, the provider whose output that prints.',
  ),
  type: text('Stands in for `provider` when that is absent.'),
  description: text('What the tool is for.'),
  model: text('The model, when no route sets one.'),
  effort: text('The reasoning effort, when no route sets one.'),
  executable: name("Replaces a built-in provider's program."),
  extra_args: texts("Added to a built-in provider's arguments."),
  cwd: name('The working directory.'),
  stdin: choice(
    ['inherit', 'closed', 'prompt'],
    "A command's stdin: `inherit`, `closed` or the `prompt`.",
    'inherit',
  ),
  output: record({
    format: choice(
      ['text', 'json', 'provider'],
      "A command's answer: all of stdout as `text`, a `json` value, or in a known `provider`'s stream.",
      'text',
    ),
    extract: text('For `json`, the dotted path of the answer.'),
  }),
  timeout_seconds: seconds('End an attempt after this long.'),
  idle_timeout_seconds: seconds('End an attempt that is silent for this long.'),
  failover_after_seconds: failover,
  environment_mode: choice(
    ['inherit', 'allowlist'],
    '`inherit` the whole environment, or only an `allowlist`.',
    'inherit',
  ),
  environment_allowlist: texts('The variables that `allowlist` keeps.'),
  environment: named<string>({ type: 'string' }, 'Variables to set.'),
  environment_unset: texts('Variables to remove, after those are set.'),
  redact_environment_values: texts('Variables whose values are never recorded or shown.'),
  sandbox: { ...record(sandboxChanges), description: 'Adds to the lists of `defaults.sandbox`.' },
  failure_patterns: {
    ...record(Object.fromEntries(REPORTED_KINDS.map((kind) => [kind, patterns]))),
    description: 'For each kind of failure, regular expressions for a final error that means it.',
  },
});

const rates = record(
  {
    input: amount('For input that is not cached.'),
    cache_read: amount('For input read from the cache; `input` if unset.'),
    cache_write: amount('For input written to the cache; `input` if unset.'),
    output: amount('For output, with reasoning.'),
  },
  ['input', 'output'],
);

const stage = record(stageKeys, ['id']);

const workflow = record({
  description: text('What the workflow is for.'),
  ...routeKeys,
  fallback_tools: fallbacks,
  stages: list(ref({ stage }, 'stage'), 'The stages, in order.'),
});

const version: Schema<number> = {
  type: 'integer',
  enum: [1, 2],
  default: 1,
  description: '`1`, or `2`, which needs `requires_cli_router`.',
};

const layers: Schema<string | string[]> = {
  type: ['array', 'string'],
  items: { type: 'string', pattern: NOT_BLANK },
  pattern: NOT_BLANK,
  description: 'The layers under this file: `recommended`, `user`, or paths from it.',
};

export const config = record({
  version,
  requires_cli_router: name(
    'The releases that may run this config: a PEP 440 range, or an npm one such as `^0.3.3`.',
  ),
  extends: layers,
  root: byDefault(false, flag('Use this config from subfolders too.')),
  cli: name('The tool for stages that get none from elsewhere.'),
  model: text('The model for such a stage.'),
  effort: text('The reasoning effort for such a stage.'),
  vars: named<string | null>({ type: ['string', 'null'] }, 'The text for each `{vars.name}`.'),
  defaults: { ...defaults, description: 'Settings for every run.' },
  prices: named(
    rates,
    "Each model's `input`, `cache_read`, `cache_write` and `output`, in US dollars for a million tokens.",
  ),
  tools: named(ref({ tool }, 'tool'), 'Programs to run, by name.'),
  roles: named(
    record({ ...routeKeys, fallback_tools: fallbacks }),
    'The `cli`, `model`, `effort` and `fallback_tools` for each `role`.',
  ),
  stage_library: list(ref({ stage }, 'stage'), 'Stages that the TUI can insert.'),
  workflows: named(
    workflow,
    'Workflows, by name. Each has `stages`, and may have a `description`, a route and `fallback_tools`.',
  ),
});

export const configSchema: Schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'CLI-Router config',
  ...config,
  definitions: { tool, stage, ...stageDefinitions },
};
