import type { Work } from '@cli-router/background/internal';

/** The fields by which a receipt names a run or a backlog. */
export function identityOf({ kind, id, dir }: Work): Record<string, string> {
  return kind === 'run' ? { run_id: id, run_dir: dir } : { backlog_id: id, backlog_dir: dir };
}
