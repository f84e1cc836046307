// A detected lint or type check that is red before any edit would hold all work to old faults.
import { oneLine, type Check } from '@cli-router/core/internal';
import type { Uses } from '../context/context.js';
import { redAtBaseline } from '../state/run-state.js';

export function isLeftOut(
  { journal, secrets }: Uses<'journal' | 'secrets'>,
  check: Check,
): boolean {
  if (check.type !== 'command' || !check.isOptional) return false;
  return redAtBaseline(journal.state).has(secrets.redact(check.command));
}

export function leftOutWarning(command: string): string {
  return `'${oneLine(command, 200)}' already fails, so it is left out of the checks`;
}
