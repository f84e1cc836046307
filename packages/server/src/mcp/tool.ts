import type { DetachOptions, Scope } from '@cli-router/background/internal';
import { RouterError, type LoadConfigOptions } from '@cli-router/core/internal';
import type { Tool as Listing, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';

export type Result = Record<string, unknown>;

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

/** The config is loaded for each call, so an edit to it needs no restart. */
export interface McpOptions extends LoadConfigOptions, Pick<DetachOptions, 'routerFile'> {
  /** Offers no `delegate`. */
  readonly readOnly?: boolean | undefined;
}
