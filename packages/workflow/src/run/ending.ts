import { RouterError } from '@cli-router/core';
import { readExcerpt, timestamp, type Manifest } from '@cli-router/store';
import type { Standing } from '../schedule/drive.js';
import { failure, interruption } from './failure.js';
import type { Run } from './run.js';

const PAUSED_EXIT_CODE = 75;
const TOOL_TEST_BYTES = 64_000;

type Ending = Pick<Manifest, 'status' | 'failure_kind' | 'error'> & { readonly exit_code: number };

/** Decides how the run ended, and saves that. If it cannot be saved, that is how the run ended. */
export function recordEnding(run: Run, standing: Standing | undefined, fault: unknown): Ending {
  const note = ({ error, ...rest }: Ending): Ending => {
    const ending = { ...rest, error: error && run.secrets.redact(error) };
    run.ledger.update({ ...ending, finished_at: timestamp(), ...toolTestFields(run) });
    return ending;
  };
  const ending = note(endingOf(run, standing, fault));
  try {
    run.ledger.save();
    return ending;
  } catch (error) {
    return note(endingOf(run, standing, fault ?? error));
  }
}

function endingOf(run: Run, standing: Standing | undefined, fault: unknown): Ending {
  if (fault instanceof RouterError && !run.host.signal?.aborted) {
    return { status: 'failed', ...failure('configuration_error', fault.message) };
  }
  if (standing?.complete)
    return { status: 'succeeded', exit_code: 0, failure_kind: null, error: null };
  if (!standing || run.signal.aborted)
    return { status: 'interrupted', ...interruption(run.signal.reason) };
  if (standing.failure) return { status: 'failed', ...standing.failure };
  const stages = standing.paused.map(({ stage }) => `'${stage.id}'`).join(', ');
  const { branch } = run.ledger.manifest;
  const where = branch === null ? '' : ` The plan and the work so far are on the branch ${branch}.`;
  return {
    status: 'paused',
    exit_code: PAUSED_EXIT_CODE,
    failure_kind: null,
    error: `Paused for approval before ${stages}.${where} To go on: cli-router resume ${run.folder.id} --approve`,
  };
}

/** The Python release gave a tool test a manifest of its own shape, whose fields we keep. */
function toolTestFields({ command, ledger, folder }: Run): Partial<Manifest> {
  const { stages, user_prompt: prompt } = ledger.manifest;
  const [attempt] = stages;
  if (command !== 'tools test' || !attempt) return {};
  const [stdout, stderr] = [attempt.artifacts.stdout, attempt.artifacts.stderr].map((name) =>
    name === undefined ? '' : readExcerpt(folder.path(name), TOOL_TEST_BYTES),
  );
  const { exit_code: returncode, subprocess_seconds: duration_seconds } = attempt;
  const result = { command: attempt.command, returncode, stdout, stderr, duration_seconds };
  return { tool: attempt.tool, prompt, result };
}
