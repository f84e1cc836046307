import { statSync } from 'node:fs';
import path from 'node:path';
import {
  BUILT_IN_PROMPTS,
  resolvePath,
  RouterError,
  type Workflow,
} from '@cli-router/core/internal';
import { listRunIds, runRoot, type SavedManifest } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import { readSavedRun, savedPrompt } from '../records/saved-run.js';
import type { PreparedRun } from './prepared-run.js';

/** Where the plan goes if the project tracks a file of the plan's own name. */
export function planBeside(file: string): string {
  const extension = path.extname(file);
  return `${file.slice(0, file.length - extension.length)}.cli-router${extension}`;
}

/** The workflow, with its planner writing to `planFile` if that is the name beside its own. */
export function withPlanAt(workflow: Workflow, planFile: string | undefined): Workflow {
  const stages = workflow.stages.map((stage) => {
    const { updatesPlan, outputFile } = stage;
    const isMoved = updatesPlan && outputFile !== undefined && planBeside(outputFile) === planFile;
    return isMoved ? { ...stage, outputFile: planFile } : stage;
  });
  return { ...workflow, stages };
}

/**
 * The plan file, if it is only the router's note to its next stage and may have any name. In the
 * checkout, that of a planner which the user wrote is theirs to name.
 */
export function movablePlan({ graph, routes, host, onBranch }: PreparedRun): string | undefined {
  const planner = graph.nodes.find(({ stage }) => stage.updatesPlan)?.stage;
  const file = planner?.outputFile;
  if (file === undefined) return undefined;
  const isUncommitted = onBranch || planner?.template === BUILT_IN_PROMPTS.planner;
  const isNote =
    host.workspace !== undefined || (isUncommitted && !host.config.defaults.commitPlan);
  const isNamed = graph.nodes.some((node) =>
    [node.stage.template, ...routes.of(node).primary.command].some((text) => text.includes(file)),
  );
  return isNote && !isNamed ? file : undefined;
}

/** The plan that `implement` carries out: the newer of the configured file and the planner's. */
export function existingPlan(workflow: Workflow, host: Host): string {
  const { planFile } = host.config.defaults;
  const written = workflow.stages.find(({ updatesPlan }) => updatesPlan)?.outputFile;
  const [newest] = [planFile, written ?? planFile, planBeside(written ?? planFile)]
    .flatMap((file) => {
      const stats = statSync(resolvePath(file, host), { throwIfNoEntry: false });
      return stats ? { file, time: stats.mtimeMs } : [];
    })
    .sort((a, b) => b.time - a.time);
  if (newest) return newest.file;
  throw new RouterError('usage', `Plan file not found: ${planFile}. Run 'cli-router plan' first.`);
}

/** The saved request of the newest run that wrote this plan file. */
export function requestBehind(planFile: string, host: Host): string | undefined {
  const writer = lastWriterOf(planFile, host);
  return writer && savedPrompt(writer.dir, writer.saved);
}

/** The files with the answers of the newest run that wrote this file. */
export function earlierAnswers(file: string, host: Host): string[] {
  const { dir = '', saved } = lastWriterOf(file, host) ?? {};
  return (saved?.stages ?? []).flatMap(({ artifacts: { extracted } = {} }) =>
    extracted === undefined ? [] : path.join(dir, extracted),
  );
}

function lastWriterOf(
  planFile: string,
  host: Host,
): { dir: string; saved: SavedManifest } | undefined {
  const root = runRoot(host.config, host);
  const wanted = resolvePath(planFile, host);
  for (const id of listRunIds(root)) {
    const dir = path.join(root, id);
    const saved = readSavedRun(dir) ?? {};
    const { format_version, request, stages = [], branch } = saved;
    const place = { cwd: request ? path.resolve(dir, request.cwd) : host.cwd, env: host.env };
    const wrote = stages.some((attempt) => {
      // The Python release did not record output files; its planner wrote the plan.
      const planned = attempt.stage_id === 'planner' && attempt.exit_code === 0;
      const file = format_version ? attempt.output_file : planned && saved.plan_path;
      return typeof file === 'string' && resolvePath(file, place) === wanted;
    });
    if (wrote && !branch && !request?.in_worktree) return { dir, saved };
  }
  return undefined;
}

/** The plan files that a run would write or read in the user's checkout, as absolute paths. */
export function plansInUse(prepared: PreparedRun): string[] {
  const { graph, routes, planFile, plan, command, host } = prepared;
  const files = graph.nodes.flatMap((node) => {
    const { template, outputFile, updatesPlan } = node.stage;
    if (outputFile !== undefined && (updatesPlan || outputFile === planFile)) return outputFile;
    const texts = [template, ...routes.of(node).primary.command];
    const moved = graph.nodes.some(
      (other) => other.stage.updatesPlan && other.stage.outputFile && graph.leadsTo(other, node),
    );
    return !moved && texts.some((text) => text.includes('{plan_path}')) ? planFile : [];
  });
  if (command === 'implement') files.push(planFile);
  if (plan?.path !== undefined) files.push(plan.path);
  return [...new Set(files.map((file) => resolvePath(file, host)))];
}
