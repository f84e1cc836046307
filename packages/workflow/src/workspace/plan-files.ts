import fs from 'node:fs';
import path from 'node:path';
import { statOf } from '@cli-router/git/internal';
import { storing } from '@cli-router/store/internal';
import type { WorkspaceContext } from './context.js';
import type { Trees } from './trees.js';

/** Where a run on a branch keeps, while it is stopped, the plan files that it does not commit. */
export const KEPT_PLANS = 'uncommitted';

/** The plan files that stay off a run's branch, from the top. */
export async function uncommittedPlans(
  { host, graph, planFile, plan }: WorkspaceContext,
  trees: Trees,
): Promise<string[]> {
  const written = graph.nodes.map(({ stage }) =>
    stage.updatesPlan ? stage.outputFile : undefined,
  );
  const ofPlanner = trees.pathsOf([planFile, ...written]);
  const kept: string[] = [];
  for (const file of new Set([...ofPlanner, ...trees.pathsOf([plan?.path])])) {
    const isLeftOut =
      (!host.config.defaults.commitPlan && ofPlanner.includes(file)) ||
      (await trees.repository.git.ask(['check-ignore', '--quiet', '--', `./${file}`])) !==
        undefined;
    if (isLeftOut) kept.push(file);
  }
  return kept;
}

export function copyFiles(files: readonly string[], from: string, to: string): void {
  for (const file of files.filter((name) => statOf(from, name)?.isFile())) {
    const target = path.join(to, file);
    storing(target, () => {
      fs.mkdirSync(path.dirname(target), { recursive: true });
      // Never through a link that stands there.
      fs.rmSync(target, { force: true });
      fs.copyFileSync(path.join(from, file), target);
    });
  }
}
