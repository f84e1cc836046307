import { count, SECONDS } from './kinds.js';
import type { SharedOptions } from './option.js';

export const PRUNE_RULES = {
  keep: { flag: 'keep', value: 'N', kind: count(0), describe: 'Keep the newest N' },
  olderThanSeconds: {
    flag: 'older-than',
    value: 'DURATION',
    kind: SECONDS,
    describe: 'Remove only runs older than this, such as 30d',
  },
} as const satisfies SharedOptions;
