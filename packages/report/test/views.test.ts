import { execFileSync } from 'node:child_process';
import { headline, renderHtml, renderMarkdown, renderText } from '@cli-router/report';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import widthOf from 'fast-string-width';
import { marked } from 'marked';
import { timeScale } from '../src/html/timeline/scale.js';
import { reviewGroups } from '../src/summary/review.js';
import { wrapCommand } from '../src/text/wrap.js';
import {
  attempt,
  filesOf,
  HELD,
  newFile,
  night,
  reportFullOf,
  reportOf,
  task,
  wait,
} from './nights.js';

const PIECES = [
  ...'` ``` * ** _ ~~ | # \\ $ " \' - + = : & < > [ ] ( ) ! 1. 漢字 🙂 word'.split(' '),
  ...[' ', '    ', '\n', '\n\n', '\r', '\t', '\x1b[2J', '\x1b]0;title\x07', '\x9b31m', '\u202e'],
  ...['<img src=x>', '</script>', '<!--', '![a](b)', '[a](b)', '&lt;', '&#64;all', '---', '[ ] '],
  ...[
    '@everyone',
    'a@example.com',
    '#12',
    'GH-12',
    ':tada:',
    'https://example.com',
    'www.example.com',
  ],
  'x'.repeat(90),
];
const anyText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 10 })
  .map((parts) => parts.join(''));
const holds = (check) => fc.assert(fc.property(anyText, check), { seed: 14, numRuns: 150 });

describe('the first sentence', () => {
  const worked = { attempts: [attempt('claude', 0, 10)] };
  const run = (facts) =>
    reportOf([task('r', { ...worked, ...facts })], { kind: 'run', duration_seconds: 600 });

  test.each([
    [
      night(30),
      '27 of 30 tasks landed, 2 need you and 1 has a caution, after 5h 41m and at least $15.75.',
    ],
    [
      reportOf([task('a', worked), task('b', { state: 'done' })]),
      '1 of 1 task landed and none needs you, after 6h 12m and $0.70.',
    ],
    [
      reportOf([task('a', { attempts: [attempt('codex', 0, 1)] })], { live: true }),
      '1 of 1 task landed so far and none needs you, after 6h 12m, at an unknown cost.',
    ],
    [reportOf([], { duration_seconds: 0 }), 'No task was open.'],
    [
      run({ state: 'succeeded', outcome: 'verified' }),
      'The run passed its checks, after 10m and $0.70.',
    ],
    [
      run({ state: 'succeeded', outcome: 'unverified' }),
      'The run finished with unverified work, after 10m and $0.70.',
    ],
    [run({ state: 'no_change' }), 'The run changed nothing, after 10m and $0.70.'],
  ])('case %#', (report, sentence) => {
    expect(headline(report)).toBe(sentence);
  });
});

describe('the model', () => {
  test('puts questions first, and says a shared caution once', () => {
    const cautions = [
      { code: 'self_review', message: 'claude reviewed its own work.' },
      { code: 'cost_unknown', message: 'A floor.' },
    ];
    const { needs } = reportOf([
      task('a', { cautions }),
      task('b', { cautions }),
      task('c', { state: 'failed' }),
      task('d', { state: 'needs_answer', question: 'Which?' }),
      task('e', { state: 'merged', cautions }),
    ]);
    expect(needs.map(({ kind, task_ids }) => `${kind} ${task_ids}`)).toEqual([
      'question d',
      'failure c',
      'caution a,b',
    ]);
  });

  test('counts a wait that tasks share once, and no attempt that never started', () => {
    const skipped = attempt('claude', 0, 0, { skipped: true, failure_kind: 'usage_limit' });
    const { providers } = reportOf([
      task('a', {
        attempts: [attempt('claude', 0, 1, { failure_kind: 'usage_limit' })],
        waits: [wait('claude', 1, 31)],
      }),
      task('b', { attempts: [skipped], waits: [wait('claude', 11, 41)] }),
    ]);
    expect(providers).toMatchObject([
      { attempts: 1, failures: { usage_limit: 1 }, waiting_seconds: 2400 },
    ]);
  });

  test('the timeline leaves out the day between two nights', () => {
    const hours = (start, end) => ({ start: start * 3_600_000, end: end * 3_600_000 });
    const { at, breaks } = timeScale([hours(0, 4), hours(24, 28)]);
    expect(breaks).toEqual([expect.closeTo(0.5)]);
    expect([at(0), at(4 * 3_600_000), at(28 * 3_600_000)]).toEqual([0, expect.closeTo(0.485), 1]);
  });
});

test.each([renderText, renderMarkdown, renderHtml])(
  '%p keeps the order, and prints no control character',
  (render) => {
    const view = render(night(3)).replace(/^[^]*<main/, '');
    const places = ['tasks landed', 'Redis', 'Received:', 'rounds tax once', 'Tokens in'].map(
      (text) => view.indexOf(text),
    );
    expect(places).toEqual(places.filter((at) => at >= 0).sort((a, b) => a - b));
    holds((text) => !/[^\P{Cc}\n\t]|\u202e/u.test(render(reportFullOf(text))));
  },
);

describe('text', () => {
  test('fits 80 columns', () => {
    holds((text) =>
      renderText(reportFullOf(text))
        .split('\n')
        .every((line) => widthOf(line) <= 80),
    );
  });

  test('a command that is wrapped reaches a shell as the same words', () => {
    const words = ['$(echo no)', "it's", '漢'.repeat(70), `a b ${'c/'.repeat(90)}`, '`x`;*'];
    const lines = wrapCommand(['printf', '%s|', ...words], '    ');
    expect(execFileSync('sh', ['-c', lines.join('\n')], { encoding: 'utf8' })).toBe(
      `${words.join('|')}|`,
    );
  });
});

describe('Markdown', () => {
  const tagsOf = (page) => new Set(page.match(/<[^/][^ >]*/g));

  test('has no markup, link, mention or reference but its own', () => {
    const own = tagsOf(marked.parse(renderMarkdown(reportFullOf('one\ntwo'))));
    holds((text) => {
      const page = marked.parse(renderMarkdown(reportFullOf(text)));
      expect([...tagsOf(page)].filter((tag) => !own.has(tag))).toEqual([]);
      const prose = page.replace(/<code[^]*?<\/code>/g, '').replace(/&#(?:8288|39);/g, '\u2060');
      expect(prose).not.toMatch(/@\w|#\d|\bGH-\d|:tada:/);
    });
  });

  test.each([30, 300, 5000])(
    "stays under GitHub's limit with %i tasks, and says what it left out",
    (count) => {
      const markdown = renderMarkdown(night(count));
      expect(markdown.length).toBeLessThan(65_536);
      expect(markdown).toContain('## Providers');
      expect(markdown.includes('Shortened to fit')).toBe(count > 30);
    },
  );

  test('stays under it when every text is huge', () => {
    expect(renderMarkdown(reportFullOf('<@*'.repeat(40_000))).length).toBeLessThan(65_536);
  });
});

test('a huge diff is cut with a note, and leaves other files their room', () => {
  const files = filesOf(
    newFile('big.txt', Array(50_000).fill('line')) + newFile('small.txt', ['THE END']),
  );
  const page = renderHtml(reportOf([task('a', { files })]));
  expect(page).toContain('48,501 more lines');
  expect(page).toContain('+50,000');
  expect(page).toContain('THE END');
});

test("the review's list has the headline's count of needs, with held tasks first", () => {
  const report = reportOf([task('fails', { state: 'failed' }), task('held', HELD), task('fine')]);
  const [{ title, tasks }] = reviewGroups(report);
  expect([title, tasks.map(({ id }) => id)]).toEqual(['Needs you', ['held', 'fails']]);
  expect(headline(report)).toContain('2 need you');
});

test('a change of provider that the router chose is not called an escalation', () => {
  const reason = { kind: 'chosen', because: 'it did not write the code' };
  const attempts = [attempt('claude', 0, 1), attempt('codex', 1, 2, { reason })];
  expect(renderHtml(reportOf([task('one', { attempts })]))).toContain(
    'claude → codex: chosen because it did not write the code',
  );
});

test('the headline of a held run says so', () => {
  expect(headline(reportOf([task('held', HELD)], { kind: 'run' }))).toMatch(/^The run is held/);
});
