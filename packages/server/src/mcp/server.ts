import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadConfig, messageOf, ROUTER_VERSION, RouterError } from '@cli-router/core/internal';
import { createRedaction } from '@cli-router/workflow/internal';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import type { Call, McpOptions, Result, Tool } from './tool.js';
import { toolsFor } from './tools.js';

/** Some clients give up on a call after 30 s. */
const WAIT_SECONDS = 20;
const GRACE_SECONDS = 4;

/** Several clients show the model this, and none of the tools' descriptions. */
const INSTRUCTIONS =
  'CLI-Router hands work to the other coding agents on this machine. Use ask for a read-only second ' +
  'opinion, and delegate, if it is offered, for a change on a new git branch. When a result has ' +
  'status "running", call wait with its run_id until it has another.';

export interface ServeMcpOptions extends McpOptions {
  readonly input: Readable;
  readonly output: Writable;
  /** How long a call waits for a run before it answers with what that is doing; 20 by default. */
  readonly waitSeconds?: number | undefined;
}

/** Serves the Model Context Protocol until `input` ends. The runs that it started go on. */
export async function serveMcp(options: ServeMcpOptions): Promise<void> {
  const tools = toolsFor(options.readOnly);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- `McpServer` would bring a second zod
  const server = new Server(
    { name: 'cli-router', version: ROUTER_VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  let isConnected = true;
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ listing }) => listing),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => {
    const tool = tools.find(({ listing }) => listing.name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool '${params.name}'.`);
    // The SDK also aborts every call when the client goes.
    const isCancelled = (): boolean => signal.aborted && isConnected;
    return answer(tool, params.arguments ?? {}, options, { signal, isCancelled });
  });

  const ended = once(options.input, 'end');
  await server.connect(new StdioServerTransport(options.input, options.output));
  await ended.finally(() => {
    isConnected = false;
    return server.close();
  });
}

async function answer(
  tool: Tool,
  input: unknown,
  options: ServeMcpOptions,
  { signal: cancelled, isCancelled }: Pick<Call, 'signal' | 'isCancelled'>,
): Promise<CallToolResult> {
  const { cwd, env, waitSeconds = WAIT_SECONDS } = options;
  const enough = new AbortController();
  const timer = setTimeout(() => enough.abort(), waitSeconds * 1000);
  const signal = AbortSignal.any([cancelled, enough.signal]);
  let redact = (text: string): string => text;
  try {
    const config = await loadConfig(options);
    redact = createRedaction(config, env);
    const call = tool.call(input, { options, scope: { cwd, env, config }, signal, isCancelled });
    const result = await Promise.race([call, overdue(waitSeconds + GRACE_SECONDS)]);
    // A run that failed is `wait`'s news, but it leaves `ask` with no answer.
    return present(result, tool.listing.name === 'ask' && result.outcome === 'failed');
  } catch (error) {
    return present({ error: redact(messageOf(error)) }, true);
  } finally {
    clearTimeout(timer);
  }
}

/** Only a start that hangs, as on a slow git, takes this long. It goes on meanwhile. */
async function overdue(seconds: number): Promise<never> {
  await sleep(seconds * 1000, undefined, { ref: false });
  throw new RouterError('busy', 'The run is still starting. Make the same call again.');
}

function present(result: Result, isError: boolean): CallToolResult {
  return {
    structuredContent: result,
    content: [{ type: 'text', text: JSON.stringify(result) }],
    isError,
  };
}
