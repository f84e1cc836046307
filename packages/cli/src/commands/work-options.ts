import fs from 'node:fs';
import path from 'node:path';
import type { WorkOptions } from '@cli-router/backlog/internal';
import type { Context } from '../context.js';

/** The backlog or run that the operand names. A task file's path is from where the user stands. */
export async function workOptions(context: Context): Promise<WorkOptions> {
  const [typed] = context.operands;
  const file = typed && path.resolve(context.here.cwd, typed);
  const isFile = file && fs.statSync(file, { throwIfNoEntry: false })?.isFile();
  return { ...context.place, config: await context.config(), id: isFile ? file : typed };
}
