import { REPORTED_KINDS } from '../vocabulary.js';
import { choice, flag, list, name, named, record, ref } from './builders.js';
import { NOT_BLANK, seconds, text, texts, type Schema } from './builders.js';
import { defaults, failover } from './defaults-schema.js';
import { fallbacks, routeKeys, stageDefinitions, stageKeys } from './stage-schema.js';

const tool = record({
  command: {
    type: ['array', 'string'],
    items: { type: 'string' },
    minItems: 1,
    description: 'The program and its arguments. It never runs through a shell.',
  },
  provider: text('Without `command`, the built-in provider to run. Beside one, a label.'),
  type: text('Read like `provider` when that is absent.'),
  description: text('What the tool is for.'),
  model: text("The tool's own model."),
  effort: text("The tool's own reasoning effort."),
  executable: name("Replaces a built-in provider's program."),
  extra_args: texts("Added to a built-in provider's arguments."),
  cwd: name('The working directory.'),
  stdin: choice(['inherit', 'closed', 'prompt'], "What a command's stdin is."),
  output: record({
    format: choice(['text', 'json', 'provider'], 'How the answer is read from stdout.'),
    extract: text('For `json`, the dotted path of the answer.'),
  }),
  timeout_seconds: seconds('End an attempt after this long.'),
  idle_timeout_seconds: seconds('End an attempt that is silent for this long.'),
  failover_after_seconds: failover,
  environment_mode: choice(['inherit', 'allowlist'], 'What the environment starts from.'),
  environment_allowlist: texts('The variables that `allowlist` keeps.'),
  environment: named({ type: 'string' }, 'Variables to set.'),
  environment_unset: texts('Variables to remove.'),
  redact_environment_values: texts('Variables whose values are never recorded or shown.'),
  failure_patterns: record(
    Object.fromEntries(
      REPORTED_KINDS.map((kind) => [
        kind,
        texts(`Regular expressions for a final error that means ${kind}.`),
      ]),
    ),
  ),
});

const workflow = record({
  description: text('What the workflow is for.'),
  ...routeKeys,
  fallback_tools: fallbacks,
  stages: list(ref('stage'), 'The stages, in order.'),
});

export const configSchema: Schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'CLI-Router config',
  ...record({
    version: { type: 'integer', enum: [1, 2], description: '2 needs `requires_cli_router`.' },
    requires_cli_router: name('The releases that may run this config: a PEP 440 or npm range.'),
    extends: {
      type: ['array', 'string'],
      items: { type: 'string', pattern: NOT_BLANK },
      pattern: NOT_BLANK,
      description: 'The layers under this file: `recommended`, `user`, or paths from it.',
    },
    root: flag('Use this config from subfolders too.'),
    cli: name('The tool for a stage that no other level routes.'),
    model: text('The model for such a stage.'),
    effort: text('The reasoning effort for such a stage.'),
    vars: named({ type: ['string', 'null'] }, 'The text for each {vars.name}.'),
    defaults,
    tools: named(ref('tool'), 'Programs to run, by name.'),
    roles: named(record({ ...routeKeys, fallback_tools: fallbacks }), 'The route for each `role`.'),
    stage_library: list(ref('stage'), 'Stages that the TUI can insert.'),
    workflows: named(workflow, 'Workflows, by name.'),
  }),
  definitions: { tool, stage: record(stageKeys, ['id']), ...stageDefinitions },
};
