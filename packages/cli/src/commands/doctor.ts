import { backlogCommands } from '@cli-router/backlog/internal';
import { displayPath, RouterError, sumUsage, type Config } from '@cli-router/core/internal';
import { quotaLines } from '@cli-router/report/internal';
import { RememberedQuotas, updateModelCache } from '@cli-router/store/internal';
import {
  describeCommands,
  diagnose,
  type Diagnosis,
  type RunCommands,
} from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { DOCTOR_OPTIONS } from '../declarations/options.js';
import { conclude, findingLine } from '../output/diagnosis.js';
import { printLines } from '../output/print.js';
import { signalExitCode, withSignals } from '../run/signals.js';

const BILLED = 'Sending each provider a one-line prompt. This is billed.';

export async function doctor(context: Context<typeof DOCTOR_OPTIONS>): Promise<Outcome> {
  const { place, options } = context;
  const loaded = await context.loadConfig().catch((error: unknown) => {
    if (error instanceof RouterError && error.code === 'invalid_file') return error;
    throw error;
  });
  const config = loaded instanceof RouterError ? undefined : loaded;
  const say = (line: string): void => printLines(options.json ? [] : [line]);

  say(`config: ${config ? sourceOf(config, context.here.cwd) : 'invalid'}`);
  const commands = config && commandsOf({ ...place, config });
  if (commands) describeCommands(commands).forEach(say);
  if (options.probe && config) printLines([BILLED], options.json ? 'stderr' : 'stdout');
  const { diagnosis, interrupted } = await withSignals(async (signal) => ({
    diagnosis: await diagnose({
      ...place,
      config,
      signal,
      probe: options.probe,
      allModels: options.repair,
      onFinding: (finding) => {
        if (!signal.aborted) say(findingLine(finding));
      },
    }),
    interrupted: signalExitCode(signal),
  }));
  if (interrupted) return { receipt: { exit_code: interrupted }, print: () => undefined };
  const { sandbox } = diagnosis;
  if (sandbox)
    say(`sandbox: ${sandbox.name ?? (sandbox.mode === 'off' ? 'off' : 'none works here')}`);
  if (options.repair) say(`model cache: refreshed ${updateModelCache(place, listed(diagnosis))}`);

  const quota = new RememberedQuotas(place).list();
  if (quota.length === 0) say('quota: unknown until claude or codex has run on a subscription');
  quotaLines(quota).forEach(say);

  const found = conclude(diagnosis);
  const problems = loaded instanceof RouterError ? loaded.message.split('\n') : found.problems;
  const warnings = [...(config?.warnings ?? []), ...found.warnings];
  const failed = problems.length > 0 || (options.strict === true && warnings.length > 0);
  const { providers, tools, probes, routes } = diagnosis;
  return {
    receipt: {
      exit_code: config ? Number(failed) : 2,
      error: problems.join('\n') || null,
      warnings,
      setup: commands?.setup ?? null,
      checks: commands?.checks ?? [],
      providers,
      tools,
      probes,
      routes,
      sandbox: sandbox?.name ?? null,
      quota,
      usage: sumUsage(probes.map(({ usage }) => usage)),
    },
    print: () =>
      printLines([
        '',
        ...warnings.map((warning) => `warning: ${warning}`),
        ...problems.map((problem) => `problem: ${problem}`),
        ...(problems.length === 0 ? [found.summary] : []),
      ]),
  };
}

/** A config may well have a default workflow with no stage to run. */
function commandsOf(place: Parameters<typeof backlogCommands>[0]): RunCommands | undefined {
  const stages = place.config.workflows.get('default')?.stages ?? [];
  return stages.some(({ enabled, inBacklog }) => inBacklog ?? enabled)
    ? backlogCommands(place)
    : undefined;
}

function sourceOf({ source }: Config, cwd: string): string {
  return source === 'built-in' ? source : displayPath(source, cwd);
}

function listed({ providers }: Diagnosis): Parameters<typeof updateModelCache>[1] {
  return providers
    .filter(({ models_source }) => models_source === 'discovered')
    .map(({ name, models }) => [name, models]);
}
