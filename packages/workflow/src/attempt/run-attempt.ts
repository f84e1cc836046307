import fs from 'node:fs';
import { oneLine, RouterError, type FailureKind, type GraphNode } from '@cli-router/core';
import {
  appendTrace,
  storing,
  timestamp,
  type AttemptRecord,
  type AttemptStart,
} from '@cli-router/store';
import type { Leg } from '../prepare/leg.js';
import { failure } from '../run/failure.js';
import type { Run } from '../run/run.js';
import type { Site } from '../sites/site.js';
import { primaryLeg } from '../stage/fix-loop.js';
import { renderPrompt } from '../stage/prompt.js';
import { saveAnswer } from './answer.js';
import { buildLaunch, type Launch } from './launch.js';
import { blankRecord } from './record.js';
import { runTool } from './run-tool.js';

/** Longer arguments are cut in the manifest, which is rewritten after every attempt. */
const RECORDED_ARGUMENT_LENGTH = 128 * 1024;

export interface AttemptRequest {
  readonly leg: Leg;
  readonly start: AttemptStart;
  /** Whether a fallback would take over after a failure of this kind. */
  readonly rescues: (kind: FailureKind) => boolean;
  /** The tree as it stands, when changes are tracked. */
  readonly tree: string | undefined;
}

/** Runs one route once. Its record is `unsettled` if the agent answered. */
export async function runAttempt(
  run: Run,
  node: GraphNode,
  site: Site,
  request: AttemptRequest,
): Promise<AttemptRecord> {
  const { leg, start, tree } = request;
  const { stage_id, round, attempt, source, model, effort, dropped } = start;
  const parts = [
    stage_id,
    round > 1 ? `round-${round}` : [],
    source === 'fallback' ? leg.name : [],
  ];
  const prefix = run.folder.reserve(parts.flat(), ['.stdout', '.stderr', '.extracted.md']);
  const artifacts = { stdout: `${prefix}.stdout`, stderr: `${prefix}.stderr` };
  for (const name of Object.values(artifacts)) run.folder.write(name, '');

  const asked = primaryLeg(run, node).route;
  const task = { cli: asked.tool.name, model: asked.model ?? null, effort: asked.effort ?? null };
  const line = { task_id: stage_id, task };
  const spawn = { adapter: leg.name, model, effort, attempt, source, dropped };
  appendTrace(run.folder, {
    event: 'spawn',
    time: start.started_at,
    ...line,
    spawn,
    start,
    artifacts,
    tree,
  });

  const outcome = await launchAndRead(run, node, site, request, prefix);
  const record: AttemptRecord = {
    ...blankRecord(start),
    ...outcome,
    error: outcome.error ? run.secrets.redact(outcome.error) : null,
    artifacts: { ...artifacts, ...outcome.artifacts },
  };
  const { exit_code, failure_kind, duration_seconds } = record;
  const exit = { attempt, exit_code, failure_kind, duration_seconds };
  appendTrace(run.folder, { event: 'exit', time: timestamp(), ...line, exit });
  return record;
}

async function launchAndRead(
  run: Run,
  node: GraphNode,
  site: Site,
  { leg, rescues }: AttemptRequest,
  prefix: string,
): Promise<Partial<AttemptRecord>> {
  const scratchFiles = new Map<string, string>();
  const scratchPath = (name: string): string => {
    const file = scratchFiles.get(name) ?? run.scratch.path(name);
    scratchFiles.set(name, file);
    return file;
  };
  let launch: Launch;
  let prompt: string;
  try {
    const rendered = renderPrompt(run, node, site);
    prompt = rendered.prompt;
    launch = buildLaunch(leg.route, {
      ...rendered,
      ...site.place,
      access: node.stage.access,
      failFast: rescues('usage_limit') || rescues('transport_failure'),
      inheritStdin: run.host.inheritStdin ?? false,
      scratchPath,
    });
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    return failure('configuration_error', error.message);
  }

  try {
    for (const [file, content] of Object.entries(launch.files)) {
      storing(file, () => fs.writeFileSync(file, content, { mode: 0o600 }));
    }
    const { result, reading, failed } = await runTool(run, node, {
      leg,
      launch,
      prompt,
      prefix,
      rescues,
    });
    if (reading.denied.length > 0) {
      const calls = oneLine([...new Set(reading.denied)].join(', '), 300);
      run.reporter.warn(
        `stage '${node.stage.id}' on ${leg.name}: tool calls were denied: ${calls}`,
      );
    }
    return {
      command: launch.command.map((word) =>
        run.secrets.redact(word).slice(0, RECORDED_ARGUMENT_LENGTH),
      ),
      subprocess_seconds: result.seconds,
      stdout_bytes: result.stdoutBytes,
      stderr_bytes: result.stderrBytes,
      usage: reading.usage,
      session_id: reading.sessionId ?? null,
      ...(failed ??
        saveAnswer(run, {
          tool: leg.route.tool,
          prefix,
          stdoutBytes: result.stdoutBytes,
          streamed: reading.answer,
          required: leg.provider !== undefined || node.stage.outputFile !== undefined,
        })),
    };
  } finally {
    for (const file of scratchFiles.values()) fs.rmSync(file, { recursive: true, force: true });
  }
}
