// An answer that reached the disk is never paid for again, whatever failed after it.
import fs from 'node:fs';
import type { GraphNode } from '@cli-router/core/internal';
import { createOutputReader } from '@cli-router/providers/internal';
import { timestamp, type AttemptRecord, type AttemptStart } from '@cli-router/store/internal';
import type { AgentReport } from '../agent/agent.js';
import { Meter } from '../agent/meter.js';
import { isAgentItself } from '../agent/run-agent.js';
import type { Uses } from '../context/context.js';
import { previewLaunch } from '../prepare/prepared-route.js';
import { failure, interruption } from '../state/failure.js';
import type { RunningAttempt } from '../state/run-state.js';
import {
  answerName,
  blankRecord,
  saveAnswer,
  withAnswer,
  withRedactedCopies,
  type SavedAnswer,
} from './answer.js';
import { conversationAfter } from './converse.js';

type RereadContext = Uses<'folder' | 'secrets' | 'routes' | 'host' | 'vars' | 'budget'>;

interface Reread extends AgentReport {
  /** It gave a final answer. */
  readonly finished: boolean;
  readonly save: () => SavedAnswer;
}

/** The record of an attempt whose router was killed, from what it had printed by then. */
export async function recordOfKilled(
  context: RereadContext,
  node: GraphNode | undefined,
  { start, artifacts }: RunningAttempt,
): Promise<AttemptRecord> {
  const [stdout, stderr] = [artifacts.stdout, artifacts.stderr].map((name) =>
    name === undefined
      ? undefined
      : fs.statSync(context.folder.path(name), { throwIfNoEntry: false }),
  );
  const began = Date.parse(start.started_at);
  const lastSign = Math.max(began, stdout?.mtimeMs ?? 0, stderr?.mtimeMs ?? 0);
  const said = node && (await reread(context, node, start, artifacts.stdout));
  const record: AttemptRecord = {
    ...blankRecord(start),
    finished_at: timestamp(lastSign),
    duration_seconds: Math.round(lastSign - began) / 1000,
    stdout_bytes: stdout?.size ?? 0,
    stderr_bytes: stderr?.size ?? 0,
    ...(said && {
      usage: said.usage,
      quota: said.quota,
      ...conversationAfter(start, said, said.finished ? undefined : 'interrupted'),
    }),
    artifacts: withRedactedCopies(context, {
      stdout: stdout && artifacts.stdout,
      stderr: stderr && artifacts.stderr,
    }),
  };
  if (said?.finished) return withAnswer(record, said.save());
  return {
    ...record,
    ...interruption('SIGKILL'),
    error: 'The router was killed during this attempt',
  };
}

/** Saves an answer that could not be saved when it came. */
export async function saveAnswerAgain(
  context: RereadContext,
  node: GraphNode,
  attempt: AttemptRecord,
): Promise<SavedAnswer> {
  const said = await reread(context, node, attempt, attempt.artifacts.stdout);
  const problem = `its output, or the tool ${attempt.tool}, is gone`;
  return said?.save() ?? { failure: failure('extraction_failed', problem), retry: false };
}

async function reread(
  context: RereadContext,
  { stage }: GraphNode,
  { tool, access, conversation, started_at }: AttemptStart,
  stdout: string | undefined,
): Promise<Reread | undefined> {
  const prepared = context.routes.all().find(({ name }) => name === tool);
  if (!prepared || stdout === undefined || !fs.existsSync(context.folder.path(stdout)))
    return undefined;
  const continues = conversation?.continues;
  const reader = createOutputReader(prepared.provider, { prompt: '', access, continues });
  let sentResult = false;
  const chunks: AsyncIterable<Buffer> = fs.createReadStream(context.folder.path(stdout));
  for await (const chunk of chunks)
    for (const { type } of reader.push('stdout', chunk)) sentResult = type === 'finished';
  const { answer, usage, sessionId, hasWorked, error } = reader.finish({ exitCode: 0 });

  const { host, vars, budget } = context;
  const meter = new Meter(host, prepared, {
    ...previewLaunch(prepared.route, access, { ...host, vars }),
    since: Date.parse(started_at),
    isContinued: continues !== undefined,
    hasBudget: budget !== undefined,
  });
  return {
    ...(await meter.measure(reader.tally, true)),
    answer,
    sessionId,
    hasWorked,
    reportedUsage: usage,
    finished: sentResult && !error && isAgentItself(prepared, prepared.command),
    save: () => {
      // A full disk or a kill may have left a part of it.
      fs.rmSync(context.folder.path(answerName(stdout)), { force: true });
      return saveAnswer(context, { stage, prepared, stdout, streamed: answer });
    },
  };
}
