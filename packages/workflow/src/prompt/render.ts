import {
  fillPlaceholders,
  isBriefed,
  oneLine,
  resolvePath,
  scheduled,
  templatesOf,
  type GraphNode,
} from '@cli-router/core/internal';
import { readExcerpt, type UserMessage } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { changeCautions } from '../outcome/cautions.js';
import { runChange, type ChangeContext } from '../outcome/run-change.js';
import { isReviewer } from '../prepare/guards.js';
import { valueOfVar } from '../prepare/launch.js';
import { listFiles } from '../state/failure.js';
import { attemptsOf, progressOf, sinceStart, type RunState } from '../state/run-state.js';
import type { Workspaces } from '../workspace/workspaces.js';
import {
  editBriefing,
  fenced,
  reviewBriefing,
  stepBriefing,
  type BriefingContext,
} from './briefing.js';
import { withWorktreePaths } from './checkout-paths.js';
import { changedFilesText, diffText, readableCopy } from './diff.js';
import { checkResults, planWriter, readAnswers, readInput, type Audience } from './inputs.js';

const FINDINGS_BYTES = 32_000;

/** A prompt in sections, so that a conversation can be sent only those that it does not hold. */
export interface Outline {
  /** What the stage is to do, and with what. A section is sent again if its text has changed. */
  readonly task: readonly string[];
  /** Why it runs again, such as feedback or an answer. The same words may come under a new `id`. */
  readonly news: readonly { readonly id: string; readonly text: string }[];
}

type PromptContext = BriefingContext &
  ChangeContext &
  Uses<'folder' | 'prompt' | 'vars'> & { readonly workspaces: Pick<Workspaces, 'locate'> };

type Lookup = (name: string) => string | undefined;

export interface StagePrompt {
  readonly prompt: string;
  readonly outline: Outline;
  /** The stage's placeholders, which a tool's command may use too. */
  readonly lookup: Lookup;
}

/** @throws {RouterError} if an answer that it needs is too large or gone. */
export async function renderPrompt(
  context: PromptContext,
  audience: Audience,
): Promise<StagePrompt> {
  const { journal, secrets, graph } = context;
  const { node } = audience;
  const { template } = node.stage;
  const briefing = fillPlaceholders(node.stage.briefing, (name) => valueOfVar(context.vars, name));
  const { state } = journal;
  const restore = (text: string): string =>
    secrets.restore(text, (warning) => journal.warn(warning));
  const parent = scheduled(node) === graph.ordered[0] ? state.parent : undefined;
  const asked = forWorkspace(context, audience, context.prompt);
  const earlier = state.parent && forWorkspace(context, audience, restore(state.parent.request));
  const request = [earlier, !parent && asked];
  const feedback = feedbackFor(context, node);
  const { lookup, briefings } = await readInputs(context, audience, join(request), feedback);
  const body = fillPlaceholders(template, lookup);
  const { messages = [], feedback: rejections = [] } = progressOf(state, node);
  const said = messages.map((message) =>
    forWorkspace(context, audience, restore(userMessage(message))),
  );
  const closing = audience.closing === undefined ? [] : [audience.closing];
  const prompt = join([
    briefing,
    briefing && body && template === '{user_prompt}' ? `## The user's request\n\n${body}` : body,
    parent && earlierReport(parent.answer),
    parent && followUp(asked),
    ...briefings,
    !template.includes('{feedback}') && rejection(feedback),
    ...said,
    leftBehind(state, node),
    ...closing,
  ]);

  // The conversation that a follow-up begins in holds the earlier requests, however they were put.
  const task = parent
    ? ''
    : fillPlaceholders(template, (name) => (name === 'feedback' ? '' : lookup(name)));
  const news = [
    { id: state.run_id, text: parent ? followUp(asked) : '' },
    { id: `${state.run_id}/${rejections.join()}`, text: rejection(feedback) },
    ...said.map((text, at) => ({ id: `${state.run_id}/${at}`, text })),
  ];
  const outline = {
    task: [briefing, task, ...briefings, ...closing],
    news: news.filter(({ text }) => text),
  };
  return { prompt, outline, lookup };
}

/** The user's words, with no path that would send an unconfined agent to their checkout. */
function forWorkspace(
  { journal, folder }: PromptContext,
  { node, workspace }: Audience,
  text: string,
): string {
  // A confined agent can only read the checkout, and must get no copy of what is hidden from it.
  const isConfined = journal.state.request.sandbox !== undefined;
  return withWorktreePaths(text, workspace, (file) =>
    isConfined ? file : readableCopy(file, folder.id, node, workspace),
  );
}

/** The placeholders, and what `briefing` adds. Git is asked only if one of them needs it. */
async function readInputs(
  context: PromptContext,
  audience: Audience,
  request: string,
  feedback: string,
): Promise<{ lookup: Lookup; briefings: string[] }> {
  const { graph, journal, host } = context;
  const { node, workspace, prepared } = audience;
  const { stage } = node;
  const briefs = isBriefed(prepared.route.tool, host.config.defaults);
  const reviews = briefs && isReviewer(stage);
  const texts = [stage.template, ...templatesOf(prepared.route.tool)].join('\n');
  const needsDiff = reviews || texts.includes('{diff}');
  const change =
    needsDiff || texts.includes('{changed_files}')
      ? await runChange(context, workspace)
      : undefined;
  const diff = needsDiff ? await diffText(context, change, audience) : '';
  const values = new Map<string, () => string>([
    ['user_prompt', () => request],
    ['target_root', () => workspace.place.cwd],
    ['plan_path', () => planPath(context, audience)],
    ['feedback', () => feedback],
    ['previous_output', () => readAnswers(context, new Set(node.after), node.after.length > 1)],
    ['all_stage_outputs', () => readAnswers(context, graph.ancestors(node), true)],
    ['diff', () => diff],
    ['changed_files', () => changedFilesText(change)],
    ['check_results', () => checkResults(journal.state, graph)],
  ]);
  const briefings = !briefs
    ? []
    : [
        stepBriefing(context, scheduled(node)),
        stage.access === 'edit'
          ? editBriefing(context, scheduled(node), await recentSubjects(context))
          : '',
        ...(reviews
          ? reviewBriefing(stage, {
              diff,
              checkResults: checkResults(journal.state, graph),
              cautions: await changeCautions(context, change),
              evidence: journal.state.attempts.findLast(({ evidence }) => evidence)?.evidence,
              findings: earlierFindings(context, node),
            })
          : []),
      ];
  return { lookup: (name) => values.get(name)?.() ?? valueOfVar(context.vars, name), briefings };
}

/** `undefined` if the run's work is not committed. They are the user's, so they stay the same all night. */
async function recentSubjects({
  host,
  journal,
  workspaces,
}: PromptContext): Promise<string[] | undefined> {
  if (journal.state.branch === null && !host.workspace?.owner) return undefined;
  const args = ['log', '-3', '--no-merges', '--no-show-signature', '--format=%s'];
  const log = await workspaces.main.repository?.git.askOnce(args);
  return log ? log.split('\n').map((subject) => oneLine(subject, 100)) : [];
}

function earlierFindings(
  { journal, folder }: Uses<'journal' | 'folder'>,
  node: GraphNode,
): string | undefined {
  const last = sinceStart(journal.state, node).findLast(({ checks }) => checks);
  const name = last?.failure_kind === 'check_failed' ? last.artifacts.extracted : undefined;
  return name && readExcerpt(folder.path(name), -FINDINGS_BYTES);
}

/** As the config spells it, unless that would lead out of a worktree and into the user's checkout. */
function planPath(context: PromptContext, { node, workspace }: Audience): string {
  const file = planWriter(context, node)?.stage.outputFile ?? context.planFile;
  const here = context.workspaces.locate(file, workspace);
  return here === resolvePath(file, workspace.place) ? file : here;
}

function join(paragraphs: readonly (string | false | undefined)[]): string {
  return paragraphs.filter(Boolean).join('\n\n');
}

// What a stage is told beyond its template: why it runs again, and what the user has said since.

function feedbackFor({ journal, folder }: Uses<'journal' | 'folder'>, node: GraphNode): string {
  const { feedback = [] } = progressOf(journal.state, node);
  return feedback.map((name) => readInput(folder.path(name))).join('\n\n');
}

function rejection(feedback: string): string {
  return feedback && `The last round was rejected. Fix this:\n\n${feedback}`;
}

function userMessage({ text, question }: UserMessage): string {
  return question === undefined
    ? `A note from the user:\n\n${text}`
    : `You asked: ${question}\n\nThe user's answer:\n\n${text}`;
}

function leftBehind(state: RunState, node: GraphNode): string {
  const kept = attemptsOf(state, node).filter(({ restored }) => !restored);
  const files = [...new Set(kept.flatMap(({ changes }) => changes?.files ?? []))];
  if (files.length === 0) return '';
  return `An earlier attempt at this task stopped part-way. Check what it left in these files: ${listFiles(files, 200)}`;
}

/** For the first stage of a follow-up, if it starts afresh. */
function earlierReport(answer: string): string {
  return answer && `That work has been done, with this report:\n\n${fenced(answer)}`;
}

function followUp(request: string): string {
  return `The user now asks for this, on top of the earlier work:\n\n${request}`;
}
