import fs from 'node:fs';
import path from 'node:path';
import { displayPath, RouterError } from '@cli-router/core/internal';
import { storing } from '@cli-router/store/internal';
import { earlierAnswers } from '../prepare/plan-file.js';
import type { Verdict } from '../state/facts/attempt.js';
import { failure } from '../state/failure.js';
import { idOf } from '../state/run-state.js';
import type { Answered, StageContext } from './context.js';

const OUT_OF_BOUNDS = /(?:^|\/)(?:\.\.|\.git|\.cli-router|\.?cli-router\.yaml)(?:\/|$)/;

/** Writes the answer to the stage's `output_file`. */
export async function writeOutput(
  context: StageContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  const { workspaces, folder, journal } = context;
  const file = node.stage.outputFile;
  const { stdout = '', extracted = '' } = attempt.artifacts;
  if (file === undefined || attempt.output_file === file) return undefined;
  try {
    if (journal.state.request.sandbox)
      refuseLinkOut(workspace.dir, workspaces.locate(file, workspace));
    const copy = keepReplaced(context, workspaces.locate(file, workspace), stdout);
    await workspaces.writeOutput(workspace, file, folder.path(extracted));
    const reachesUser = workspaces.main.kind === 'checkout';
    if (copy !== undefined && reachesUser && !isEarlierAnswer(context, file, copy))
      journal.warn(
        `your ${file} was replaced, and is kept as ${displayPath(copy, context.host.cwd)}`,
      );
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    const message = `${error.message}. The answer is kept as ${extracted}`;
    return { failure: failure('configuration_error', message), final: false };
  }
  journal.record({ type: 'output_written', id: idOf(attempt), file });
  return undefined;
}

/** The router is not confined, so a link that an agent made must not choose where it writes. */
function refuseLinkOut(top: string, file: string): void {
  const names = path.relative(top, file).split(path.sep);
  if (names[0] === '..') return;
  for (const end of names.keys()) {
    const link = path.join(top, ...names.slice(0, end + 1));
    if (!storing(link, () => fs.lstatSync(link, { throwIfNoEntry: false }))?.isSymbolicLink())
      continue;
    const target = fs.existsSync(link)
      ? path.relative(fs.realpathSync(top), fs.realpathSync(link))
      : '..';
    if (!OUT_OF_BOUNDS.test(target)) continue;
    const advice = "If the link is yours, give its target as the stage's output_file";
    throw new RouterError(
      'usage',
      `${link} is a link out of what the sandbox may write. ${advice}`,
    );
  }
}

/** The file may be the user's own notes, which git has never seen. Returns the copy. */
function keepReplaced(
  { folder, secrets }: StageContext,
  file: string,
  stdout: string,
): string | undefined {
  const stats = storing(file, () => fs.statSync(file, { throwIfNoEntry: false }));
  if (!stats?.isFile() || stats.size === 0) return undefined;
  const copy = folder.path(folder.nameBeside(stdout, `.replaced${path.extname(file)}`));
  const filter = secrets.redactor.stream();
  storing(copy, () =>
    fs.writeFileSync(copy, Buffer.concat([filter.push(fs.readFileSync(file)), filter.end()])),
  );
  return copy;
}

/** Whether a stage wrote all of it, in this run or in the last that wrote the file. */
function isEarlierAnswer(
  { host, folder, journal }: StageContext,
  file: string,
  copy: string,
): boolean {
  const own = journal.state.attempts.flatMap(({ output_file, artifacts }) =>
    output_file === file && artifacts.extracted ? folder.path(artifacts.extracted) : [],
  );
  const content = fs.readFileSync(copy);
  return (own.length > 0 ? own : earlierAnswers(file, host)).some(
    (answer) => fs.existsSync(answer) && fs.readFileSync(answer).equals(content),
  );
}
