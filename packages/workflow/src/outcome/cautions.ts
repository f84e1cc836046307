import { readFileAt, type ChangedFile } from '@cli-router/git/internal';
import type { AttemptRecord, Caution } from '@cli-router/store/internal';
import { commandChecks } from '../checks/commands.js';
import type { Uses } from '../context/context.js';
import { isReviewer } from '../prepare/guards.js';
import { listFiles } from '../state/failure.js';
import { passedAttempt } from '../state/run-state.js';
import {
  isRunnerConfig,
  isTestFile,
  packageScriptsIn,
  runnerPartOf,
  scriptsIn,
} from './file-kinds.js';
import type { ChangeContext, RunChange } from './run-change.js';

/** What in a change may have made the checks easier to pass. */
export async function changeCautions(
  context: ChangeContext,
  change: RunChange | undefined,
): Promise<Caution[]> {
  if (!change) return [];
  const tests = change.files.filter(({ path, status }) => status !== 'added' && isTestFile(path));
  const scripts = await checkScripts(context, change);
  const setUp: ChangedFile[] = [];
  for (const file of change.files) {
    const isScript = scripts.has(file.path) && !tests.includes(file);
    if (isScript || isRunnerConfig(file.path) || (await changesRunnerPart(change, file.path)))
      setUp.push(file);
  }
  return [
    ...caution('tests_changed', 'Tests that existed before were changed', tests),
    ...caution('checks_changed', 'What the checks run was changed', setUp),
  ];
}

/** What the attempts say about who judged the work, and what it cost. */
export function attemptCautions({
  journal,
  graph,
  routes,
}: Uses<'journal' | 'graph' | 'routes'>): Caution[] {
  const { attempts } = journal.state;
  const providers = new Map(routes.all().map(({ name, provider }) => [name, provider?.name]));
  const maker = ({ tool }: AttemptRecord): string => providers.get(tool) ?? tool;
  const reviews = graph.nodes
    .filter(({ stage }) => isReviewer(stage))
    .flatMap((node) => passedAttempt(journal.state, node) ?? []);
  const coders = attempts.filter(
    ({ access, artifacts, stage_id }) =>
      access === 'edit' &&
      artifacts.extracted &&
      !reviews.some((review) => review.stage_id === stage_id),
  );
  const own = reviews.find((review) => coders.some((coder) => maker(coder) === maker(review)));
  const unpriced = attempts.filter(
    ({ skipped, failure_kind, usage }) =>
      !skipped && failure_kind !== 'command_not_found' && usage.cost_usd === null,
  );
  const tools = [...new Set(unpriced.map(({ tool }) => tool))].join(', ');
  const cautions: Caution[] = [];
  if (own) cautions.push({ code: 'self_review', message: `${maker(own)} reviewed its own work.` });
  if (tools)
    cautions.push({
      code: 'cost_unknown',
      message: `No cost was reported for attempts on ${tools}, so the total is a floor.`,
    });
  return cautions;
}

function caution(code: Caution['code'], lead: string, files: readonly ChangedFile[]): Caution[] {
  const names = files.map(({ path, status }) =>
    status === 'modified' ? path : `${path} (${status})`,
  );
  return names.length === 0 ? [] : [{ code, message: `${lead}: ${listFiles(names, 10)}` }];
}

/** The scripts that the checks name, and those that `package.json`'s own scripts name. */
async function checkScripts(
  { graph, workspaces }: ChangeContext,
  { git, from }: RunChange,
): Promise<Set<string>> {
  const lines = commandChecks(graph.nodes.map(({ stage }) => stage)).map(({ command }) => command);
  const file = lines.flatMap(packageScriptsIn).length > 0 && workspaces.pathInTree('package.json');
  const manifest = file && (await readFileAt(git, from, file));
  const scripts = manifest ? packageScripts(manifest.toString()) : {};
  // The set grows as it is walked, since one script may run another.
  const all = new Set(lines);
  for (const line of all) {
    const named = packageScriptsIn(line).map((name) => scripts[name]);
    for (const script of named) if (typeof script === 'string') all.add(script);
  }
  return new Set([...all].flatMap(scriptsIn).flatMap((name) => workspaces.pathInTree(name) ?? []));
}

function packageScripts(text: string): Readonly<Record<string, unknown>> {
  try {
    return (JSON.parse(text.trim()) as { scripts?: Record<string, unknown> }).scripts ?? {};
  } catch {
    return {};
  }
}

async function changesRunnerPart({ git, from, to }: RunChange, file: string): Promise<boolean> {
  const partOf = runnerPartOf(file);
  if (!partOf) return false;
  const [before, after] = await Promise.all([from, to].map((id) => readFileAt(git, id, file)));
  return partOf(before?.toString() ?? '') !== partOf(after?.toString() ?? '');
}
