import { backlogRoot, type Scope } from '@cli-router/backlog/internal';
import { listProjects, RememberedQuotas, runRoot } from '@cli-router/store/internal';
import { readStatus, type Status } from './status.js';

export interface ProjectStatus extends Pick<Status, 'live' | 'needs'> {
  /** The folder in which to type its commands. */
  readonly dir: string;
}

export interface MachineStatus extends Pick<Status, 'quota' | 'warnings'> {
  /** Those that are live or need the user, by their paths. */
  readonly projects: readonly ProjectStatus[];
}

/** The status of this project, and of every other in which the user has run a router. */
export async function readAllStatuses(scope: Scope): Promise<MachineStatus> {
  const { config, env } = scope;
  const known = [{ cwd: scope.cwd, run_dir: runRoot(config, scope) }, ...listProjects(scope)];
  const projects = new Map<string, ProjectStatus>();
  const warnings = new Set<string>();
  // Several folders of a repository have the same backlogs, which the first of them shows.
  const shown = new Set<string>();
  const places = new Map(known.map((project) => [`${project.cwd}\0${project.run_dir}`, project]));
  for (const { cwd, run_dir: runDir } of [...places.keys()]
    .sort()
    .flatMap((key) => places.get(key) ?? [])) {
    const status = await readStatus({
      cwd,
      env,
      config: { ...config, defaults: { ...config.defaults, runDir } },
    });
    const keyOf = ({ kind, id }: { kind: string; id: string }): string =>
      `${kind === 'run' ? runDir : backlogRoot({ cwd })}\0${id}`;
    const live = status.live.filter((job) => !shown.has(keyOf(job)));
    const needs = status.needs.filter((job) => !shown.has(keyOf(job)));
    for (const job of [...live, ...needs]) shown.add(keyOf(job));
    for (const warning of status.warnings) warnings.add(warning);
    if (live.length + needs.length === 0) continue;
    const before = projects.get(cwd) ?? { live: [], needs: [] };
    projects.set(cwd, {
      dir: cwd,
      live: [...before.live, ...live],
      needs: [...before.needs, ...needs],
    });
  }
  return {
    projects: [...projects.values()],
    quota: new RememberedQuotas(scope).list(),
    warnings: [...warnings],
  };
}
