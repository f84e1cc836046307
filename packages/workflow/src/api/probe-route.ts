import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Config, ReportedKind, Route, Usage } from '@cli-router/core/internal';
import { createSupervisor } from '@cli-router/engine/internal';
import { RunFolder, storing } from '@cli-router/store/internal';
import { sendProbe } from '../agent/send-probe.js';
import { prepareRoute } from '../prepare/prepared-route.js';
import { Secrets } from '../prepare/secrets.js';
import { valueOfVar } from '../prepare/vars.js';
import { Scratch } from '../records/scratch.js';
import type { ProbeOptions } from '../setup/probe.js';
import { checkoutOf } from '../workspace/workspace.js';

export interface ToolProbe {
  readonly tool: string;
  /** `null` if it could not be asked, as when its CLI refuses the probe's flags. */
  readonly answered: boolean | null;
  readonly failure_kind: ReportedKind | null;
  readonly error: string | null;
  readonly usage: Usage;
  readonly duration_seconds: number;
}

/** Probes a built-in provider's route outside any run, and keeps no record. This is billed. */
export async function probeRoute(
  route: Route,
  config: Config,
  { cwd, env, signal = new AbortController().signal }: ProbeOptions,
): Promise<ToolProbe> {
  const place = { cwd, env };
  const prepared = prepareRoute(route, 'read-only', { ...place, vars: config.vars });
  const prefix = path.join(os.tmpdir(), 'cli-router-probe-');
  const folder = new RunFolder(storing(prefix, () => fs.mkdtempSync(prefix)));
  const supervisor = createSupervisor();
  try {
    const context = {
      folder,
      supervisor,
      host: { ...place, config },
      scratch: new Scratch(folder),
      secrets: new Secrets(config, env),
    };
    const lookup = (name: string): string | undefined =>
      name === 'target_root' ? cwd : valueOfVar(config.vars, name);
    const workspace = checkoutOf(context);
    const request = { key: prepared.name, prepared, lookup, workspace, signal };
    const { outcome, error, usage, seconds } = await sendProbe(context, request);
    return {
      tool: prepared.name,
      answered: outcome.type === 'refused' ? null : outcome.type === 'answered',
      failure_kind: outcome.type === 'failed' ? outcome.kind : null,
      error,
      usage,
      duration_seconds: seconds,
    };
  } finally {
    supervisor.close();
    fs.rmSync(folder.dir, { recursive: true, force: true });
  }
}
