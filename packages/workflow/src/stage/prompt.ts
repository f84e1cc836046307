import fs from 'node:fs';
import { fillPlaceholders, resolvePath, RouterError, type GraphNode } from '@cli-router/core';
import { MAX_ANSWER_BYTES } from '../attempt/answer.js';
import { listFiles } from '../run/failure.js';
import type { Run } from '../run/run.js';
import type { Site } from '../sites/site.js';

export interface StagePrompt {
  readonly prompt: string;
  /** The stage's placeholders, which a tool's command may use too. */
  readonly lookup: (name: string) => string | undefined;
}

/** @throws {RouterError} if an answer that it needs is too large or gone. */
export function renderPrompt(run: Run, node: GraphNode, site: Site): StagePrompt {
  const { briefing, template } = node.stage;
  const feedback = (run.ledger.progress(node).feedback ?? [])
    .map((name) => readInput(run.folder.path(name)))
    .join('\n\n');
  const values = new Map<string, () => string>([
    ['user_prompt', () => run.prompt],
    ['target_root', () => site.place.cwd],
    ['plan_path', () => planPath(run, node, site)],
    ['feedback', () => feedback],
    ['previous_output', () => answers(run, new Set(node.after), node.after.length > 1)],
    ['all_stage_outputs', () => answers(run, run.graph.ancestors(node), true)],
  ]);
  const lookup = (name: string): string | undefined => values.get(name)?.();
  const body = fillPlaceholders(template, lookup);
  const touched = filesLeftBehind(run, node);
  const paragraphs = [
    briefing,
    briefing && body && template === '{user_prompt}' ? `## The user's request\n\n${body}` : body,
    feedback &&
      !template.includes('{feedback}') &&
      `The last round was rejected. Fix this:\n\n${feedback}`,
    touched.length > 0 &&
      `An earlier attempt at this task stopped part-way. Check what it left in these files: ${listFiles(touched, 200)}`,
  ];
  return { prompt: paragraphs.filter(Boolean).join('\n\n'), lookup };
}

/** As the config spells it, unless that would lead out of a worktree and into the user's checkout. */
function planPath(run: Run, node: GraphNode, site: Site): string {
  const file = planWriter(run, node)?.stage.outputFile ?? run.planFile;
  const here = run.sites.locate(file, site);
  return here === resolvePath(file, site.place) ? file : here;
}

/** The last stage before this one that moved `{plan_path}`. */
export function planWriter({ graph, ledger }: Run, node: GraphNode): GraphNode | undefined {
  return graph.ordered.findLast(
    (other) =>
      other.stage.updatesPlan &&
      other.stage.outputFile !== undefined &&
      graph.ancestors(node).has(other.key) &&
      ledger.passed(other) !== undefined,
  );
}

export function answerFile({ ledger, folder }: Run, node: GraphNode): string | undefined {
  const name = ledger.progress(node).revised ?? ledger.passed(node)?.artifacts.extracted;
  return name === undefined ? undefined : folder.path(name);
}

function answers(run: Run, keys: ReadonlySet<string>, labelled: boolean): string {
  let room = MAX_ANSWER_BYTES;
  return run.graph.nodes
    .flatMap((node) => {
      const file = keys.has(node.key) ? answerFile(run, node) : undefined;
      if (file === undefined) return [];
      const answer = readInput(file, room);
      room -= Buffer.byteLength(answer);
      return labelled ? `## ${node.stage.id}\n${answer}` : answer;
    })
    .join('\n\n');
}

function readInput(file: string, room = MAX_ANSWER_BYTES): string {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw new RouterError('usage', `the prompt needs ${file}, which is gone`);
  if (size <= room) return fs.readFileSync(file, 'utf8');
  throw new RouterError(
    'usage',
    `a prompt takes at most 32 MB of earlier answers, and ${file} is too large; use output_file and name that file instead`,
  );
}

function filesLeftBehind({ ledger }: Run, node: GraphNode): string[] {
  const kept = ledger.attempts(node).filter(({ restored }) => !restored);
  return [...new Set(kept.flatMap(({ changes }) => changes?.files ?? []))];
}
