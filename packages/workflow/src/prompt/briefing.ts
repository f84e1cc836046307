// What `briefing` adds to a prompt. Each part is left out where the template already holds it.
import { oneLine, type GraphNode, type Stage } from '@cli-router/core/internal';
import type { Caution, Evidence } from '@cli-router/store/internal';
import { describeCheck } from '../checks/inspect.js';
import { isLeftOut } from '../checks/left-out.js';
import type { Uses } from '../context/context.js';
import { protectedGlobs } from '../prepare/guards.js';
import { passedAttempt, redAtBaseline } from '../state/run-state.js';
import { describeEvidence } from '../verify/describe-evidence.js';
import { holdsOf } from '../verify/holds.js';
import { mayChangeOf } from '../verify/run-verifier.js';

const MOST_STEPS = 30;

export type BriefingContext = Uses<'graph' | 'journal' | 'host' | 'secrets'>;
type Paragraph = string | false | undefined;

export function editBriefing(
  context: BriefingContext,
  node: GraphNode,
  /** Those of the project's latest commits, if the work is to be committed. */
  subjects: readonly string[] | undefined,
): string {
  const { graph, journal, host, secrets } = context;
  const { template } = node.stage;
  const red = redAtBaseline(journal.state);
  const judges = graph.nodes.filter(
    (other) => other === node || (other.stage.onReject && graph.loopOf(other).includes(node)),
  );
  const checks = judges
    .flatMap(({ stage }) => stage.checks)
    .filter((check) => !isLeftOut(context, check))
    .flatMap((check) => {
      const text = check.type === 'verdict' ? 'a review of your change' : describeCheck(check);
      if (red.has(secrets.redact(text))) return `${text} (this already failed before any edit)`;
      return template.includes(text) ? [] : text;
    });
  const globs = protectedGlobs(node.stage, host.config).filter((glob) => !template.includes(glob));
  return section('How this run works', [
    bullets('When you have finished, these checks judge your work:', [...new Set(checks)]),
    bullets(
      'Do not edit, delete or rename existing files that match these. Any such change is undone:',
      globs,
    ),
    judges.some(({ stage }) => stage.checks.some(({ type }) => type === 'command')) &&
      !template.includes('TESTS CHANGED:') &&
      'The tests that were there before are run on your code too, and counted. Work that passes only because you changed, skipped or removed a test, or changed how the checks run, is held for the user. If the task calls for such a change, make it, and add a line "TESTS CHANGED: why" to your answer.',
    bullets(
      'You need no such line for files that match these:',
      mayChangeOf(
        graph.nodes.map(({ stage }) => stage),
        host.config,
      ),
    ),
    subjects &&
      !template.includes('COMMIT:') &&
      'Your work is committed for you. To choose the message, end with a line "COMMIT: subject", and the body after it.',
    bullets('The latest subjects in this project:', subjects ?? []),
    !template.includes('QUESTION:') &&
      'Nobody is watching, so make reasonable choices and do the whole task. Only if you truly cannot go on, end your answer with a paragraph that starts with "QUESTION:".',
  ]);
}

interface ReviewMaterial {
  readonly diff: string;
  readonly checkResults: string;
  readonly cautions: readonly Caution[];
  /** The latest that the checks gave. */
  readonly evidence: Evidence | undefined;
  /** Its own answer in the last round. */
  readonly findings: string | undefined;
}

export function reviewBriefing(
  { template, checks }: Stage,
  { diff, checkResults, cautions, evidence, findings }: ReviewMaterial,
): string[] {
  const [pass] = checks.find((check) => check.type === 'verdict')?.pass ?? ['PASS'];
  return [
    '## Your review',
    !template.includes('{diff}') && `The change:\n\n${fenced(diff)}`,
    !template.includes('{check_results}') && `The checks:\n\n${checkResults}`,
    evidence?.checks.length
      ? `The evidence: ${describeEvidence(evidence)}. It cannot show a cheat inside the source, such as a special case for a test's input; that is yours to find.`
      : false,
    bullets(
      'Look closely at this:',
      [...(evidence ? holdsOf(evidence) : []), ...cautions].map(({ message }) => message),
    ),
    findings &&
      `You rejected the last round with the findings below. Check whether each is now put right, and do not hunt for new ones.\n\n${fenced(findings)}`,
    !/verdict/i.test(template) &&
      `End your answer with the line "VERDICT: ${pass ?? 'PASS'}" if the change may go in as it is, or else "VERDICT: FAIL" after what must be fixed.`,
  ].filter((paragraph) => typeof paragraph === 'string');
}

export function stepBriefing({ graph, journal }: BriefingContext, node: GraphNode): string {
  if (node.stage.title === undefined) return '';
  const others = graph.ordered.filter((other) => other !== node);
  const done = new Set(others.filter((other) => passedAttempt(journal.state, other)));
  const titles = (nodes: readonly GraphNode[]): string[] =>
    nodes.map(({ stage }) => oneLine(stage.title ?? stage.id, 200));
  return section('The other steps', [
    bullets('Done:', titles([...done].slice(-MOST_STEPS))),
    bullets(
      'Still to come, and not your job:',
      titles(others.filter((other) => !done.has(other)).slice(0, MOST_STEPS)),
    ),
  ]);
}

/** In a fence that nothing in the text can close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

function section(title: string, paragraphs: readonly Paragraph[]): string {
  const present = paragraphs.filter(Boolean);
  return present.length === 0 ? '' : [`## ${title}`, ...present].join('\n\n');
}

function bullets(lead: string, items: readonly string[]): Paragraph {
  return items.length > 0 && [lead, ...items.map((item) => `- ${item}`)].join('\n');
}
