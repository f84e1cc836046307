import { statSync } from 'node:fs';
import path from 'node:path';
import { resolvePath, RouterError, type Workflow } from '@cli-router/core/internal';
import { listRunIds, runRoot } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import { readSavedRun, savedPrompt } from '../records/saved-run.js';
import type { PreparedRun } from './prepare-run.js';

/** The plan that `implement` carries out: the newer of the configured file and the planner's. */
export function existingPlan(workflow: Workflow, host: Host): string {
  const { planFile } = host.config.defaults;
  const written = workflow.stages.find(({ updatesPlan }) => updatesPlan)?.outputFile;
  const [newest] = [planFile, written ?? planFile]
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
    if (wrote && !branch && !request?.in_worktree) return savedPrompt(dir, saved);
  }
  return undefined;
}

/** The plan files that a run would write or read in the user's checkout, as absolute paths. */
export function plansInUse({
  graph,
  routes,
  planFile,
  plan,
  command,
  host,
}: PreparedRun): string[] {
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
