import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '@cli-router/core/internal';
import {
  findDenials,
  ruleFor,
  type ProcessRequest,
  type ProcessResult,
  type Sandbox,
  type Supervisor,
} from '@cli-router/engine/internal';
import { readExcerpt } from '@cli-router/store/internal';
import { cacheOverlay } from './cache-overlay.js';
import { limitsFor, type Limits, type Role } from './policy.js';

/** How much of the end of each output file is searched for what the sandbox denied. */
const SEARCHED_BYTES = 1024 * 1024;
const GUARD_INTERVAL_MS = 500;
const LACKS_A_VARIABLE =
  /\b(?:not (?:set|defined|found)|unset|missing|undefined|required|KeyError|Failed to replace)\b/i;

interface Confiner {
  readonly supervisor: Supervisor;
  readonly sandbox: Sandbox;
  readonly warn: (message: string) => void;
}

/** Runs a process within the limits of its role, and says which of them it ran into. */
export async function runConfined(
  { supervisor, sandbox, warn }: Confiner,
  role: Role,
  request: ProcessRequest,
): Promise<ProcessResult & { readonly denial?: string | undefined }> {
  const limits = limitsFor(role, request);
  const { env, guarded } = limits;
  const rules = [...limits.policy.rules, ...(await cacheOverlay(sandbox, limits.cacheDir, role))];
  const policy = { ...limits.policy, rules };
  const endGuard = guardSettings(guarded);
  const result = await supervisor
    .run({ ...request, env, confinement: { sandbox, policy } })
    .finally(() => endGuard().forEach(warn));

  const hasFailed = result.exitCode !== 0;
  // An agent exits 0 whatever became of its commands.
  if (!hasFailed && !role.tool) return result;
  const output = [...new Set(Object.values(request.files ?? {}))]
    .filter((file) => fs.existsSync(file))
    .map((file) => readExcerpt(file, -SEARCHED_BYTES))
    .join('\n');
  const reasons = [
    ...deniedPaths(output, limits, role),
    ...(hasFailed ? missedVariables(output, limits) : []),
  ];
  return reasons.length > 0
    ? { ...result, denial: `the sandbox ${reasons.join(', and ')}` }
    : result;
}

function deniedPaths(output: string, { policy }: Limits, role: Role): string[] {
  // That a read-only stage cannot edit is the stage's own wish.
  const files = [{ path: role.worktree ?? role.checkout.dir, access: 'read' } as const];
  const isMeant = (file: string): boolean =>
    role.access === 'read-only' && ruleFor(files, file) !== undefined;
  return findDenials(output, policy)
    .filter(({ path }) => !isMeant(path))
    .map(({ path, access }) =>
      access === 'write'
        ? `refused a write to ${path} (sandbox.write allows it)`
        : `hides ${path} (sandbox.read shows it)`,
    );
}

function missedVariables(output: string, { withheld }: Limits): string[] {
  const complaints = output.split('\n').filter((line) => LACKS_A_VARIABLE.test(line));
  return withheld
    .filter((name) => complaints.some((line) => line.includes(name)))
    .map((name) => `withholds ${name} (sandbox.environment passes it)`);
}

/**
 * A mount can protect only a file that exists and is no link, so the others are watched. What appears
 * is undone at once, as another agent may start or the router be killed before this process ends.
 * Returns a function that looks for the last time, and says what was done.
 */
function guardSettings(files: readonly string[]): () => string[] {
  const unprotected = files.flatMap((file) => {
    const status = statusOf(file);
    if (status?.isSymbolicLink()) return { file, link: fs.readlinkSync(file) };
    return status ? [] : { file, link: undefined };
  });
  const notes = new Set<string>();
  const sweep = (): void => {
    for (const { file, link } of unprotected) {
      try {
        const note = restore(file, link);
        if (note !== undefined) notes.add(note);
      } catch (error) {
        notes.add(
          `${file} appeared during a confined process, and could not be moved aside: ${messageOf(error)}`,
        );
      }
    }
  };
  const timer = setInterval(sweep, GUARD_INTERVAL_MS).unref();
  return () => {
    clearInterval(timer);
    sweep();
    return [...notes];
  };
}

function restore(file: string, link: string | undefined): string | undefined {
  const status = statusOf(file);
  if (status?.isSymbolicLink() && fs.readlinkSync(file) === link) return undefined;
  const isHarmless = !status || (status.isDirectory() && !holdsAnything(file));
  if (isHarmless && link === undefined) return undefined;

  const aside = `${file}.moved-by-cli-router-${Date.now()}`;
  if (status) fs.renameSync(file, aside);
  if (link !== undefined) fs.symlinkSync(link, file);
  return status
    ? `${file} appeared during a confined process, and could steer later runs; it is now ${path.basename(aside)}`
    : `the link ${file} was removed during a confined process, and has been put back`;
}

function holdsAnything(folder: string): boolean {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.some((entry) => !entry.isDirectory());
}

function statusOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
