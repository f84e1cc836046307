import type { RawRoute, RawStage } from '../schema/raw.js';
import { nearMisses, STAGE_PLACEHOLDERS, varsIn } from '../text/placeholders.js';
import { didYouMean } from '../text/suggest.js';
import { readChecks } from './check.js';
import { readFallbacks, readHints } from './hints.js';
import type { Scope } from './scope.js';
import type { FixLoop, Race, RouteHints, Stage } from './types.js';

const DEFAULT_ROUNDS = 3;

/** The loop of a stage that is given a check, and has no `on_reject`. */
export function ownFixLoop(stageId: string): FixLoop {
  return { retryFrom: stageId, maxRounds: DEFAULT_ROUNDS, escalate: [] };
}

export function readStage(raw: RawStage, scope: Scope): Stage {
  const { id, on_reject: loop } = raw;
  if (raw.role !== undefined) checkRole(raw.role, scope.at('role'));
  if (varsIn(raw.output_file ?? '').length > 0)
    scope.at('output_file').warn('variables are not filled in a file name.');
  const onlyReads = id === 'planner' || raw.role === 'reviewer' || raw.output_file !== undefined;
  return {
    id,
    group: undefined,
    title: undefined,
    enabled: raw.enabled ?? true,
    inBacklog: raw.in_backlog,
    pin: readHints(raw, scope),
    role: raw.role,
    access: raw.access ?? (onlyReads ? 'read-only' : 'edit'),
    briefing: '',
    template: readTemplate(raw, scope),
    outputFile: raw.output_file,
    updatesPlan: raw.updates_plan ?? id === 'planner',
    fallbacks: readFallbacks(raw, scope) ?? [],
    neverFallsBack: raw.fallback_tools?.length === 0,
    maxFallbackAttempts: raw.max_fallback_attempts,
    onFallback: raw.on_fallback,
    after: raw.depends_on,
    needs: raw.depends_on ?? [],
    checks: readChecks(raw.checks, scope.at('checks')),
    projectChecks: raw.project_checks ?? (raw.checks?.length === 0 ? false : undefined),
    protect: raw.protect,
    mayChange: raw.may_change,
    onReject: loop && {
      retryFrom: loop.retry_from ?? id,
      maxRounds: loop.max_rounds ?? DEFAULT_ROUNDS,
      escalate: (loop.escalate ?? []).map((hints, index) =>
        readHints(hints, scope.at('on_reject', 'escalate', index)),
      ),
    },
    approve: raw.approve ?? false,
    race: readRace(raw, scope),
  };
}

/** A role is free text, so only one that is nearly a known one is suspect. */
function checkRole(role: string, scope: Scope): void {
  const known = ['reviewer', ...scope.document.roles];
  const suggestion = known.includes(role) ? '' : didYouMean(role, known);
  if (suggestion) scope.warn(`'${role}' sets no route or access.${suggestion}`);
}

function readTemplate({ input_template, input_file }: RawStage, scope: Scope): string {
  const at = scope.at(input_file === undefined ? 'input_template' : 'input_file');
  if (input_file !== undefined && input_template !== undefined) {
    at.error("a stage has 'input_file' or 'input_template'; keep one of them.");
  }
  const template =
    input_file === undefined
      ? input_template
      : scope.document.inputFiles.read(input_file, at.source, (message) => at.error(message));
  for (const warning of nearMisses(template ?? '', STAGE_PLACEHOLDERS)) at.warn(warning);
  return template ?? '{user_prompt}';
}

function readRace(raw: RawStage, scope: Scope): Race | undefined {
  const { race, pick = 'first' } = raw;
  if (race === undefined) {
    if (raw.pick !== undefined) scope.at('pick').warn("'pick' has no effect without 'race'.");
    return undefined;
  }
  for (const key of ['cli', 'tool', 'model', 'fallback_tools'] as const) {
    if (raw[key] !== undefined)
      scope.at(key).error(`a stage with 'race' takes its routes from there, and has no '${key}'.`);
  }
  const entries = race.map((entry, index) => readRoute(entry, scope.at('race', index)));
  return {
    entries: entries.map((entry) => ({
      ...entry,
      effort: entry.effort ?? readHints(raw, scope).effort,
    })),
    pick:
      typeof pick === 'string' ? pick : { judge: readRoute(pick.judge, scope.at('pick', 'judge')) },
  };
}

function readRoute(raw: string | RawRoute, scope: Scope): RouteHints {
  return readHints(typeof raw === 'string' ? { cli: raw } : raw, scope);
}
