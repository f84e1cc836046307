import fs from 'node:fs';
import { createOutputReader } from '@cli-router/providers/internal';
import type { Agent } from './agent.js';
import { isAgentItself, runProcess } from './run-process.js';
import { withLaunch } from './with-launch.js';

/** A program that takes its prompt as an argument or on stdin, and prints its answer. */
export const commandLineAgent: Agent = {
  run: (context, request) =>
    withLaunch(context, request, (launch) =>
      runProcess(context, request, launch, (options) => ({
        stdin: launch.stdin,
        reader: createOutputReader(request.prepared.provider, options),
      })),
    ),

  async reread(prepared, stdoutFile, continues) {
    const reader = createOutputReader(prepared.provider, { prompt: '', continues });
    let sentResult = false;
    for await (const chunk of fs.createReadStream(stdoutFile) as AsyncIterable<Buffer>) {
      for (const { type } of reader.push('stdout', chunk)) sentResult = type === 'finished';
    }
    const { answer, usage, sessionId, hasWorked, error } = reader.finish({ exitCode: 0 });
    const finished = sentResult && !error && isAgentItself(prepared, prepared.command);
    return { answer, usage, sessionId, hasWorked, finished };
  },
};
