import { count, flag, list, name, record, ref, text, texts } from './builders.js';
import type { Schema } from './builders.js';
import {
  budget,
  checks,
  fallbacks,
  routeKeys,
  stageDefinitions,
  stageKeys,
} from './stage-schema.js';

const note: Schema = { description: 'A note for the reader.' };

const refused: object = Object.fromEntries(
  ['repos', 'repo', 'depends_on_repo', 'sandbox'].map((key) => [
    key,
    {
      not: {},
      description: `'${key}' is not supported, and ignoring it could edit the wrong place.`,
    },
  ]),
);

const notes = {
  scope: note,
  complexity: note,
  priority: note,
  estimated_minutes: note,
};

export const step = record({
  title: name('What to do.'),
  goal: name('The same as `title`.'),
  files: texts('The files that the step is about.'),
  completion_signals: checks,
  ...stageKeys,
  ...notes,
  ...refused,
});

export const planStage = record(
  {
    name: name('Its steps get the ids <name as a slug>-1, -2 and so on.'),
    description: text('What the stage is for.'),
    depends_on: texts('The stages that must pass first; without it, the one before.'),
    parallel: flag('Run the steps side by side.'),
    steps: { ...list(ref({ step }, 'step'), 'The steps, in order.'), minItems: 1 },
    ...notes,
    ...refused,
  },
  ['name', 'steps'],
);

export const plan = record(
  {
    name: text("The plan's name."),
    description: text('Given to every step.'),
    version: note,
    ...routeKeys,
    fallback_tools: fallbacks,
    constraints: texts('Given to every step.'),
    context_files: texts('Paths that every step is told to read.'),
    max_agents: count(1, 'How many steps may run at once.'),
    budget,
    stages: { ...list(planStage, 'The stages, in order.'), minItems: 1 },
    ...notes,
    ...refused,
  },
  ['stages'],
);

export const planSchema: Schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'CLI-Router plan',
  ...plan,
  definitions: { step, ...stageDefinitions },
};
