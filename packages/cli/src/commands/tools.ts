import { testTool } from '@cli-router/workflow';
import type { Context, Outcome } from '../context.js';
import { printLines } from '../output/print.js';
import { attend } from '../run/attend.js';

export async function list(context: Context): Promise<Outcome> {
  const tools = [...(await context.config()).tools.keys()].sort();
  return { receipt: { tools }, print: () => printLines(tools) };
}

export function test(context: Context): Promise<Outcome> {
  const { operand: tool = '', options } = context;
  return attend(context, (host) => testTool({ ...host, tool, strict: options.strict }));
}
