import {
  configSchema,
  displayPath,
  isMapping,
  listOrigins,
  toYaml,
  type ValueOrigin,
} from '@cli-router/core/internal';
import { createRedaction } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { SHOW_OPTIONS } from '../declarations/options.js';
import { tableLines } from '../output/print.js';

export async function show(context: Context<typeof SHOW_OPTIONS>): Promise<Outcome> {
  const config = await context.config();
  const redact = createRedaction(config, context.place.env);
  const effective = mapText(config.effective, redact);
  if (!context.options.origins) {
    return { receipt: { effective }, lines: [toYaml(effective).replace(/\n$/, '')] };
  }
  const origins = listOrigins(config).map((origin) => ({
    ...origin,
    value: mapText(origin.value, redact),
  }));
  return {
    receipt: { effective, origins },
    lines: tableLines(origins.map((origin) => originRow(origin, context.here.cwd))),
  };
}

function originRow({ key, value, source, line }: ValueOrigin, cwd: string): string[] {
  const where = line === null ? source : `${displayPath(source, cwd)}:${line}`;
  return [where, `${key}: ${JSON.stringify(value)}`];
}

export async function schema(context: Context): Promise<Outcome> {
  await context.passVersionGate();
  return { receipt: { schema: configSchema }, lines: [JSON.stringify(configSchema, undefined, 2)] };
}

function mapText(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapText(item, change));
  if (!isMapping(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapText(item, change)]),
  );
}
