import type { Scope, Work } from '@cli-router/background/internal';
import { parseConfig, RouterError } from '@cli-router/core/internal';
import type { Context } from '../context.js';

/** A config that was broken during the night must not keep the user from seeing or stopping it. */
export async function scopeOf(context: Context): Promise<Scope> {
  const config = await context.loadConfig().catch((error: unknown) => {
    const isBroken = error instanceof RouterError && error.code === 'invalid_file';
    if (!isBroken || context.options.config !== undefined) throw error;
    context.report([`${error.message}\nRuns are sought in the default run_dir.`]);
    return parseConfig('{}', 'built-in');
  });
  return { ...context.place, config };
}

/** The fields by which a receipt names a run or a backlog. */
export function identityOf({ kind, id, dir }: Work): Record<string, string> {
  return kind === 'run' ? { run_id: id, run_dir: dir } : { backlog_id: id, backlog_dir: dir };
}
