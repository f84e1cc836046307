// Tasks that each passed can fail together, or without one that was left out. So what is about to
// leave is checked, unless it is what a check has seen.
import fs from 'node:fs';
import path from 'node:path';
import { commandCheck, oneLine, RouterError, storing } from '@cli-router/core/internal';
import type { Supervisor } from '@cli-router/engine/internal';
import { treeOf, type Repository } from '@cli-router/git/internal';
import { RunFolder } from '@cli-router/store/internal';
import {
  Checker,
  commandChecks,
  learnSecrets,
  logExcerpt,
  Secrets,
  WorktreePool,
  type CommandCheck,
} from '@cli-router/workflow/internal';
import type { Checking, Deliverer, WorkCommit } from './delivery.js';
import type { WorkOptions } from './find.js';

export interface CheckOptions extends WorkOptions {
  /** Leaves unchecked a combination that no check has seen. */
  readonly noVerify?: boolean | undefined;
  /** Hears of each check that this takes, as it starts. */
  readonly onCheck?: ((description: string) => void) | undefined;
}

interface Outgoing {
  readonly job: Deliverer;
  readonly repository: Repository;
  readonly supervisor: Supervisor;
  /** The job's last commit among those that leave. */
  readonly last: WorkCommit | undefined;
  /** The commit that has them all, where they are going. */
  readonly tip: string;
  /** The branch that is to get them. */
  readonly into: string;
}

/**
 * Returns whether the files are a combination that still no check has seen.
 * @throws {RouterError} `check_failed`, if they fail the job's checks.
 */
export async function checkCombination(
  outgoing: Outgoing,
  options: CheckOptions,
): Promise<boolean> {
  const { job, repository, last, tip } = outgoing;
  const tree = await treeOf(repository.git, tip);
  if (last && job.hasChecked(last) && tree === (await treeOf(repository.git, last.commit)))
    return false;
  const checking = options.noVerify ? undefined : await job.checking(options);
  if (!checking || checking.checks.length === 0) return true;

  const red = (await runChecks(outgoing, checking, tree, options)).find(({ passed }) => !passed);
  if (!red) return false;
  const what = red.type === 'setup' ? 'The setup' : `The check '${oneLine(red.description, 200)}'`;
  const lines = [
    `${what} fails on ${outgoing.into} as it would be, so nothing has changed. It printed:`,
    logExcerpt(red.output).trim() || '(nothing)',
    'To go on all the same, add --no-verify.',
  ];
  throw new RouterError('check_failed', lines.join('\n'));
}

async function runChecks(
  { job, repository, supervisor }: Outgoing,
  checking: Checking,
  tree: string,
  { signal = new AbortController().signal, onCheck }: CheckOptions,
): Promise<Awaited<ReturnType<Checker['run']>>['results']> {
  const { config, env } = checking;
  const secrets = new Secrets(config, env);
  await learnSecrets(secrets, repository, checking);
  const ignore = (): void => undefined;
  const worktreeSetup = checking.setup && secrets.restore(checking.setup, ignore);
  const host = {
    ...checking,
    unattended: true,
    config: { ...config, defaults: { ...config.defaults, worktreeSetup } },
  };
  // The job may be live, and then names the files in its own folder.
  const dir = path.join(job.dir, 'merge');
  storing(dir, () => fs.mkdirSync(dir, { recursive: true }));
  const folder = new RunFolder(dir);
  const pool = new WorktreePool({
    host,
    supervisor,
    secrets,
    repository,
    logs: folder,
    name: `${job.id}-merge`,
    warn: ignore,
  });
  const checks = checking.checks.map((command) =>
    asConfigured(secrets.restore(command, ignore), checking),
  );
  try {
    const checker = new Checker(pool, secrets, {
      runsOn: () => [],
      record: ignore,
      baseline: () => [],
    });
    const nameLog = (): string => folder.name(['check'], '.log');
    return (await checker.run(tree, 'work', { checks, folder, signal, nameLog, onCheck })).results;
  } finally {
    await pool.close();
  }
}

/** A check that the config has keeps its own timeout. */
function asConfigured(command: string, { config }: Checking): CommandCheck {
  const configured = commandChecks([...config.workflows.values()].flatMap(({ stages }) => stages));
  return configured.find((check) => check.command === command) ?? commandCheck(command);
}
