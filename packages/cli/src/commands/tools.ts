import { testTool } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import { runInTerminal } from '../run/run-in-terminal.js';

export async function list(context: Context): Promise<Outcome> {
  const tools = [...(await context.config()).tools.keys()].sort();
  return { receipt: { tools }, lines: tools };
}

export function test(context: Context): Promise<Outcome> {
  const { options } = context;
  const [tool = ''] = context.operands;
  return runInTerminal(context, (host) => testTool({ ...host, tool, strict: options.strict }));
}
