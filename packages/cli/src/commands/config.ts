import { configSchema, isMapping, toYaml } from '@cli-router/core';
import { createRedaction } from '@cli-router/workflow';
import type { Context, Outcome } from '../context.js';
import { printLines } from '../output/print.js';

export async function show(context: Context): Promise<Outcome> {
  const config = await context.config();
  const effective = mapText(config.effective, createRedaction(config, context.place.env));
  return {
    receipt: { effective },
    print: () => printLines([toYaml(effective).replace(/\n$/, '')]),
  };
}

export async function schema(context: Context): Promise<Outcome> {
  await context.passVersionGate();
  return {
    receipt: { schema: configSchema },
    print: () => printLines([JSON.stringify(configSchema, undefined, 2)]),
  };
}

function mapText(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapText(item, change));
  if (!isMapping(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapText(item, change)]),
  );
}
