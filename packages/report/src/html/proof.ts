// What the checks showed of a change, and what a person weighs to decide a hold.
import { formatCount } from '@cli-router/core/internal';
import type { Evidence } from '@cli-router/store/internal';
import type { ReportTask } from '../summary/model.js';
import { capitalised, opening } from '../words/quantities.js';
import { evidenceWords, holdSides, proofWords } from '../words/task.js';
import { fileDiff } from './diff.js';
import { badge, type Look } from './icons.js';
import { html, type Content, type Markup } from './markup.js';
import { output, prose, terms } from './parts.js';

const GOOD: Look = { icon: 'tick', tone: 'good' };
const DOUBTFUL: Look = { icon: 'warning', tone: 'warn' };
const BAD: Look = { icon: 'cross', tone: 'bad' };
const NEITHER: Look = { icon: 'dash', tone: 'quiet' };

type Finding = readonly [Look, string];

const NOT_KNOWN: Finding = [NEITHER, 'Not tried'];

const OLD_TESTS: Readonly<Record<NonNullable<Evidence['old_tests']>, Finding>> = {
  untouched: [GOOD, 'Untouched'],
  pass: [GOOD, 'Changed; still pass'],
  fail: [BAD, 'Fail on this code'],
};

const NEW_TESTS: Readonly<Record<NonNullable<Evidence['new_tests']>, Finding>> = {
  none: [NEITHER, 'None added'],
  fail_without_change: [GOOD, 'Fail without it'],
  pass_without_change: [DOUBTFUL, 'Pass without it too'],
};

const MOST_HELD_FILES = 10;

export function evidencePanel(task: ReportTask): Content {
  const { evidence } = task;
  if (!evidence) return undefined;
  const { old_tests, new_tests, is_read, gap } = evidence;
  const source: Finding = is_read ? [GOOD, 'Read by a check'] : [DOUBTFUL, 'No check reads it'];
  const findings = terms({
    Checks: badge(...checksFinding(evidence)),
    'Old tests': badge(...(old_tests ? OLD_TESTS[old_tests] : NOT_KNOWN)),
    // A test that was only bent to the new code fails on the old code too, and proves nothing by it.
    'New tests': old_tests !== 'fail' && badge(...(new_tests ? NEW_TESTS[new_tests] : NOT_KNOWN)),
    'Changed source': is_read !== null && badge(...source),
  });
  const notes = [evidenceWords(task), gap, proofWords(task)].filter((note) => note !== undefined);
  return html`<div class="evidence" data-part="evidence">
    <dl>${findings}</dl>
    <p>${notes.map((note) => `${capitalised(note).replace(/\.$/, '')}. `)}</p>
  </div>`;
}

function checksFinding({ checks, tests: { after } }: Evidence): Finding {
  if (checks.length === 0) return [DOUBTFUL, 'None ran'];
  if (checks.some(({ passed }) => !passed)) return [BAD, 'One fails'];
  if (after?.passed === 0) return [DOUBTFUL, 'No test ran'];
  return [GOOD, after ? `${formatCount(after.passed)} passed` : 'Passed'];
}

/** The change to the tests, the old tests' failure, the agent's reason and the reviewer's view. */
export function holdPanel(task: ReportTask): Content {
  const sides = holdSides(task);
  if (!sides) return undefined;
  const files = sides.paths.slice(0, MOST_HELD_FILES).map((path) => {
    const file = task.files.find((one) => one.path === path);
    return file
      ? fileDiff(file, true, undefined)
      : html`<div class="row"><code>${path}</code></div>`;
  });
  const side = (title: string, body: Content): Markup =>
    html`<figure>
      <figcaption>${title}</figcaption>
      ${body}
    </figure>`;
  return html`<div class="sides">
    ${files.length > 0 && side('What it changed', html`<div class="rows">${files}</div>`)}
    ${sides.failure && side('The old tests, on the new code', output(opening(sides.failure, { lines: 30, characters: 3000 })))}
    ${side('The agent’s reason', prose(sides.reason))}
    ${side('The reviewer’s view', prose(sides.review))}
  </div>`;
}
