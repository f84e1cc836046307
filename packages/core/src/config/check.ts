import type { RawCheck } from '../schema/raw.js';
import { varsIn } from '../text/placeholders.js';
import type { Scope } from './scope.js';
import type { Check } from './types.js';

export function readChecks(raw: readonly (string | RawCheck)[] | undefined, scope: Scope): Check[] {
  return (raw ?? []).map((check, index) =>
    readCheck(typeof check === 'string' ? { type: 'command', run: check } : check, scope.at(index)),
  );
}

export function commandCheck(
  command: string,
  timeoutSeconds = 600,
): Extract<Check, { type: 'command' }> {
  return { type: 'command', command, timeoutSeconds };
}

function readCheck(raw: RawCheck, scope: Scope): Check {
  const need = (value: string | undefined, what: string): string => {
    if (!value?.trim()) scope.error(`a ${raw.type} check needs ${what}.`);
    if (varsIn(value ?? '').length > 0) scope.warn('variables are not filled in a check.');
    return value ?? '';
  };
  switch (raw.type) {
    case 'test_passes':
    case 'command':
      return commandCheck(
        need(raw.command ?? raw.run ?? raw.value, "'command'"),
        raw.timeout_seconds,
      );
    case 'path_exists':
      return { type: raw.type, path: need(raw.path ?? raw.value, "'path'") };
    case 'glob_exists':
      return { type: raw.type, pattern: need(raw.value ?? raw.path, "'value'") };
    case 'file_contains': {
      const [, path, text] = /^(.*?)::(.*)$/s.exec(raw.value ?? '') ?? [];
      const what = `'path' and 'contains', or value: "path :: text"`;
      return {
        type: raw.type,
        path: need(raw.path ?? path?.trim(), what),
        text: need(raw.contains ?? (raw.path === undefined ? text?.trim() : raw.value), what),
      };
    }
    case 'changed':
      return { type: raw.type };
    case 'verdict':
      return {
        type: raw.type,
        pass: raw.pass ?? (raw.value === undefined ? ['PASS', 'PASS_WITH_WARNINGS'] : [raw.value]),
      };
  }
}
