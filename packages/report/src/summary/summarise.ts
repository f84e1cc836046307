import { tally } from './collections.js';
import type { Report, ReportFacts, ReportTask } from './model.js';
import { needs, nextAdvice } from './needs.js';
import { hidesCost, providerChanges, summariseProviders } from './providers.js';

/** Adds all that follows from what was read. */
export function summarise(facts: ReportFacts): Report {
  const next = nextAdvice(facts);
  return {
    ...facts,
    cost_is_floor: facts.tasks.some(costIsFloor),
    counts: tally(facts.tasks.map(({ state }) => state)),
    needs: needs(facts),
    providers: summariseProviders(facts),
    provider_changes: providerChanges(facts),
    next,
    next_command: next[0]?.command ?? null,
  };
}

export function costIsFloor({ attempts, cautions }: ReportTask): boolean {
  return attempts.some(hidesCost) || cautions.some(({ code }) => code === 'cost_unknown');
}
