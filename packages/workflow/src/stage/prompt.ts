import { fillPlaceholders, resolvePath, type GraphNode } from '@cli-router/core';
import type { Outline } from '../attempt/conversation/message.js';
import { valueOfVar } from '../prepare/vars.js';
import { listFiles } from '../state/failure.js';
import { attemptsOf, progressOf, type RunState } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { StageUses } from './context.js';
import { planWriter, readAnswers, readInput } from './inputs.js';

export type PromptContext = StageUses<
  'graph' | 'journal' | 'folder' | 'prompt' | 'vars' | 'planFile' | 'workspaces'
>;

export interface StagePrompt {
  readonly prompt: string;
  readonly outline: Outline;
  /** The stage's placeholders, which a tool's command may use too. */
  readonly lookup: (name: string) => string | undefined;
}

/** @throws {RouterError} if an answer that it needs is too large or gone. */
export function renderPrompt(
  context: PromptContext,
  node: GraphNode,
  workspace: Workspace,
): StagePrompt {
  const { folder, graph, journal } = context;
  const { briefing, template } = node.stage;
  const feedback = (progressOf(journal.state, node).feedback ?? [])
    .map((name) => readInput(folder.path(name)))
    .join('\n\n');
  const values = new Map<string, () => string>([
    ['user_prompt', () => context.prompt],
    ['target_root', () => workspace.place.cwd],
    ['plan_path', () => planPath(context, node, workspace)],
    ['feedback', () => feedback],
    ['previous_output', () => readAnswers(context, new Set(node.after), node.after.length > 1)],
    ['all_stage_outputs', () => readAnswers(context, graph.ancestors(node), true)],
  ]);
  const lookup = (name: string): string | undefined =>
    values.get(name)?.() ?? valueOfVar(context.vars, name);
  const body = fillPlaceholders(template, lookup);
  const touched = filesLeftBehind(journal.state, node);
  const paragraphs = [
    briefing,
    briefing && body && template === '{user_prompt}' ? `## The user's request\n\n${body}` : body,
    feedback &&
      !template.includes('{feedback}') &&
      `The last round was rejected. Fix this:\n\n${feedback}`,
    touched.length > 0 &&
      `An earlier attempt at this task stopped part-way. Check what it left in these files: ${listFiles(touched, 200)}`,
  ];
  const id = `${journal.state.run_id}/${progressOf(journal.state, node).feedback?.join()}`;
  const outline = {
    task: [
      briefing ?? '',
      fillPlaceholders(template, (name) => (name === 'feedback' ? '' : lookup(name))),
    ],
    news: feedback ? [{ id, text: `The last round was rejected. Fix this:\n\n${feedback}` }] : [],
  };
  return { prompt: paragraphs.filter(Boolean).join('\n\n'), lookup, outline };
}

/** As the config spells it, unless that would lead out of a worktree and into the user's checkout. */
function planPath(context: PromptContext, node: GraphNode, workspace: Workspace): string {
  const file = planWriter(context, node)?.stage.outputFile ?? context.planFile;
  const here = context.workspaces.locate(file, workspace);
  return here === resolvePath(file, workspace.place) ? file : here;
}

function filesLeftBehind(state: RunState, node: GraphNode): string[] {
  const kept = attemptsOf(state, node).filter(({ restored }) => !restored);
  return [...new Set(kept.flatMap(({ changes }) => changes?.files ?? []))];
}
