// A file's keys as written, before they are normalised. Each shape is what its schema guarantees.
import type { ValueOf } from './builders.js';
import type { config } from './config-schema.js';
import type { plan, planStage, step } from './plan-schema.js';
import type { stageDefinitions } from './stage-schema.js';

type With<Shape, Key extends keyof Shape> = Shape & Required<Pick<Shape, Key>>;

export type RawRoute = ValueOf<typeof stageDefinitions.route>;
export type RawFallback = ValueOf<typeof stageDefinitions.fallback>;
export type RawCheck = Exclude<ValueOf<typeof stageDefinitions.check>, string>;

export type RawConfig = ValueOf<typeof config>;
export type RawTool = NonNullable<RawConfig['tools']>[string];
export type RawRole = NonNullable<RawConfig['roles']>[string];
export type RawRates = NonNullable<RawConfig['prices']>[string];
export type RawWorkflow = NonNullable<RawConfig['workflows']>[string];
export type RawStage = NonNullable<RawConfig['stage_library']>[number];

/** The built-in layer sets these keys, so a config has them once its layers are merged. */
export type RawDefaults = With<
  NonNullable<RawConfig['defaults']>,
  'plan_file' | 'run_dir' | 'stop_on_failure' | 'tui_verbosity' | 'log_dir' | 'log_level'
>;
export type MergedConfig = With<RawConfig, 'version' | 'tools' | 'stage_library' | 'workflows'> & {
  defaults: RawDefaults;
};

export type RawPlan = Partial<ValueOf<typeof plan>>;
export type RawPlanStage = ValueOf<typeof planStage>;
export type RawStep = ValueOf<typeof step>;
