import { tally } from './collections.js';
import { nextCommand } from './commands.js';
import { findNeeds } from './needs.js';
import { hidesCost, summariseProviders } from './providers.js';
import type { Report, ReportFacts } from './report.js';
import type { ReportTask } from './task.js';

export function assembleReport(facts: ReportFacts): Report {
  return {
    ...facts,
    cost_is_floor: facts.tasks.some(costIsFloor),
    counts: tally(facts.tasks.map(({ state }) => state)),
    needs: findNeeds(facts),
    providers: summariseProviders(facts),
    next_command: nextCommand(facts),
  };
}

export function costIsFloor({ attempts, cautions }: ReportTask): boolean {
  return attempts.some(hidesCost) || cautions.some(({ code }) => code === 'cost_unknown');
}
