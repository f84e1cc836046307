import { RouterError } from '@cli-router/core/internal';
import type { Scope } from '@cli-router/background/internal';
import type { Tool as Listing, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { McpOptions } from './options.js';
import type { Result } from './results.js';

export interface Call {
  readonly options: McpOptions;
  readonly scope: Scope;
  /** Aborts when it is time to answer with what is known, or nobody waits for an answer. */
  readonly signal: AbortSignal;
  /** Whether the client has cancelled this call. One that has merely gone has not. */
  readonly isCancelled: () => boolean;
}

export interface Tool {
  readonly listing: Listing;
  readonly call: (input: unknown, call: Call) => Promise<Result>;
}

interface Declaration<Shape extends z.ZodRawShape> {
  readonly name: string;
  readonly description: string;
  /** Clients decide by these whether to ask their user, so they must be true. */
  readonly annotations: Pick<ToolAnnotations, 'readOnlyHint' | 'destructiveHint' | 'openWorldHint'>;
  readonly input: Shape;
  readonly call: (input: z.output<z.ZodObject<Shape>>, call: Call) => Promise<Result>;
}

export function tool<Shape extends z.ZodRawShape>(declaration: Declaration<Shape>): Tool {
  const { name, description, annotations } = declaration;
  const schema = z.strictObject(declaration.input);
  return {
    listing: {
      name,
      description,
      inputSchema: z.toJSONSchema(schema, { target: 'draft-7' }) as Listing['inputSchema'],
      annotations,
    },
    call(input, call) {
      const parsed = schema.safeParse(input);
      if (!parsed.success) throw new RouterError('usage', z.prettifyError(parsed.error));
      return declaration.call(parsed.data, call);
    },
  };
}
