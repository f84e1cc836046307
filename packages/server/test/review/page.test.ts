import { expect, test } from '@jest/globals';
import { longNight } from '../../../../scripts/bench/report.mjs';
import {
  accessibilityFaults,
  describeInBrowser,
  openPage,
} from '../../../../test/support/browser.js';
import { claudeResult, p, until } from '../../../../test/support/project.js';
import { ASKS, failsUntilMended, project, serve, task } from '../served.js';

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
const LONG = 240_000;

async function review(...flags) {
  const started = p.start(['review', '--no-open', ...flags]);
  let printed = '';
  started.child.stdout.on('data', (more) => (printed += more));
  await until(() => printed.includes('token=') || started.child.exitCode !== null);
  if (started.child.exitCode !== null) throw new Error((await started.ended).stderr);
  return { ...started, link: /http\S+token=\S+/.exec(printed)[0] };
}

async function open(link, options?) {
  const opened = await openPage(link, options);
  const { page } = opened;
  page.setDefaultTimeout(90_000);
  await page.locator('#top h1').waitFor();
  return {
    ...opened,
    shows: (id, state) =>
      page.locator(`#task-${id}[data-state=${state}]`).waitFor({ state: 'attached' }),
    pick: async (id) => {
      await page.locator(`#task-${id}`).click();
      await page.locator('#facts').getByText(id, { exact: true }).waitFor();
    },
    keys: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    says: (text) => page.locator('#toast').getByText(text).waitFor(),
  };
}

/** A backlog that has ended, whose agent did these things in turn. */
async function night(titles, acts, flags = []) {
  p.write('TODO.md', titles.map((title) => `- [ ] ${title}\n`).join(''));
  p.oneStage({
    acts: acts.map((act) => ({ out: 'Done.', ...act })),
    stage: { checks: ['! test -e bad'] },
  });
  p.commitAll();
  await p.run(['backlog', 'TODO.md', ...flags]);
}

describeInBrowser('the review page', () => {
  test(
    'by keyboard alone: comments go back together, then a drop, a new task and a merge',
    async () => {
      await night(
        ['One', 'Two'],
        [
          { write: { one: 'first\nsecond\n' } },
          { write: { two: '' } },
          { write: { one: 'mended\n' } },
          { write: { three: '' } },
        ],
      );
      const { page, errors, shows, keys, says } = await open((await review()).link);
      await page.locator('#files').waitFor();
      await keys('n', 'n', 'l');
      await page.keyboard.type('NOT THIS WORD');
      await keys('Escape', 'c');
      await page.keyboard.type('KEEP IT SHORT');
      expect(await accessibilityFaults(page)).toEqual([]);
      await keys('Control+Enter');
      await page.locator('#files').getByText('+mended').waitFor();
      await shows('one', 'landed');
      expect(p.prompts('a')[2]).toMatch(
        /KEEP IT SHORT[^]*In one, on line 2:\s+> second\s+NOT THIS WORD/,
      );
      expect([
        await page.locator('.comment').count(),
        await page.locator('#words').inputValue(),
      ]).toEqual([0, '']);
      await p.run(['wait']);

      expect(await page.locator('#files .diff').innerText()).toBe('@@ -0,0 +1 @@\n+mended');

      // Words that are typed before the next task has loaded are that task's.
      await page.route('**/page?*', () => undefined);
      await keys('j', 'c', 'X', 'Escape', 'd');
      await says('still loading');
      await page.unroute('**/page?*');
      await page.evaluate('sync()');
      await page.locator('#heading').getByText('Two').waitFor();
      expect(await page.locator('#words').inputValue()).toBe('X');
      await keys('d', 'y');
      await says('Task two is dropped');
      await keys('t');
      await page.keyboard.type('Three');
      await keys('Enter');
      await shows('three', 'pending');
      await page.locator('#do-resume').waitFor();
      await keys('g', 'y');
      await shows('three', 'landed');
      await page.getByText('Merge 2 tasks').waitFor();
      await keys('m', 'y');
      await says('Merged 2 commits');
      expect([p.read('one'), p.exists('two'), p.exists('three'), errors]).toEqual([
        'mended\n',
        false,
        true,
        [],
      ]);
    },
    LONG,
  );

  test(
    'a held task comes first with its four sides, and one key accepts it',
    async () => {
      p.write('value', '1\n');
      p.write('test/expected', '1\n');
      p.write('TODO.md', '- [ ] Plain\n- [ ] Changes the rule\n');
      const acts = [
        { write: { 'notes.md': 'x' }, out: 'Done.' },
        { write: { value: '2\n', 'test/expected': '2\n' }, out: 'TESTS CHANGED: THE REASON' },
      ];
      p.oneStage({
        acts,
        stage: { checks: ['grep -xf test/expected value || { echo THE OLD FAILURE; false; }'] },
      });
      p.commitAll();
      await p.run(['backlog', 'TODO.md']);
      const { page, keys, shows } = await open((await review()).link);
      expect(await page.locator('#hold').innerText()).toMatch(
        /test\/expected[^]*THE OLD FAILURE[^]*THE REASON/,
      );
      expect(await accessibilityFaults(page)).toEqual([]);
      await keys('a');
      await shows('changes-the-rule', 'landed');
      expect(p.calls()).toHaveLength(2);
    },
    LONG,
  );

  test(
    'a second press of Retry or Cancel does nothing more, and Cancel asks',
    async () => {
      project();
      const { link, call } = await serve();
      const { page, shows, pick, keys } = await open(link);
      const requests = [];
      page.on(
        'request',
        (request) => request.method() === 'POST' && requests.push(new URL(request.url()).pathname),
      );
      await call(
        '/tasks',
        task('flaky', `if test -e ${p.root}/mended; then sleep 600; else touch bad; fi`),
      );
      await call('/tasks', failsUntilMended('other'));
      await shows('other', 'failed');
      await pick('flaky');
      p.open('mended');
      await page.getByRole('button', { name: 'Retry' }).dblclick({ delay: 150 });
      await shows('flaky', 'running');
      await page.locator('#do-cancel').waitFor();
      await page.locator('#do-cancel').dblclick();
      await page.getByText('Cancel “Task flaky”?').waitFor();
      expect(requests).toEqual(['/tasks/flaky/retry']);
      await keys('y', 'y', 'x');
      await shows('flaky', 'skipped');
      expect(requests).toEqual(['/tasks/flaky/retry', '/tasks/flaky/cancel']);
      expect((await call('/tasks/other/retry', '', { 'If-Match': '"stale"' })).status).toBe(412);
    },
    LONG,
  );

  test(
    'a half-typed answer and the focus stay as more tasks come, and through a reload',
    async () => {
      project();
      const { link, url, call } = await serve('--max-failures', '20');
      await call('/tasks', ASKS);
      const { page, shows, keys, errors } = await open(link);
      await shows('asks', 'needs_answer');
      expect(page.url()).toBe(`${url}/`);
      await page.getByPlaceholder('Your answer').fill('SQLite');
      for (let n = 2; n <= 8; n++)
        await call('/tasks', task(`t${n}`, 'echo QUESTION: Which?; exit'));
      await shows('t8', 'needs_answer');
      await keys(' ', '3');
      await page.reload();
      await page.getByPlaceholder('Your answer').waitFor();
      expect(await page.locator('#words').inputValue()).toBe('SQLite 3');
      await keys('s', 's');
      await shows('asks', 'landed');
      expect(await page.locator('#remarks').innerText()).toContain('SQLite 3');
      expect((await call('/tasks/asks')).body.runs).toHaveLength(1);
      await page.getByRole('link', { name: 'Report' }).click();
      await page.locator('#headline').waitFor();
      expect(errors).toEqual([]);
    },
    LONG,
  );

  test(
    'a running task shows its task, what the agent is doing, and a time that runs',
    async () => {
      project();
      const { link, call } = await serve();
      await call('/tasks', task('slow', 'echo READING THE CODE; sleep 600'));
      const { page } = await open(link);
      await page.locator('#now').getByText('READING THE CODE').waitFor();
      expect(await page.locator('#request').innerText()).toContain('sleep 600');
      const shown = await page.locator('#now time').innerText();
      await page.locator('#now time').filter({ hasNotText: shown }).waitFor();
    },
    LONG,
  );

  test(
    'eight tabs stay live, say that the server has gone, and reconnect after a restart',
    async () => {
      await night(['One'], [{ write: { one: '' } }]);
      const first = await review();
      const { page } = await open(first.link);
      const tabs = [page];
      for (let n = 0; n < 7; n++) {
        const [tab] = await Promise.all([
          page.context().waitForEvent('page'),
          page.evaluate("void open('/')"),
        ]);
        await tab.locator('#heading').waitFor();
        tabs.push(tab);
      }
      await Promise.all(tabs.slice(2).map((tab) => tab.close()));
      first.child.kill();
      expect((await first.ended).code).toBe(0);
      await page.getByText(/server has stopped[^]*cli-router review/).waitFor();

      const second = await review('--port', new URL(first.link).port);
      await page.getByText('started again').waitFor();
      await tabs[1].reload();
      await tabs[1].getByRole('heading', { name: 'This page needs its link' }).waitFor();
      await tabs[1].goto(second.link);
      await page.getByText('started again').waitFor({ state: 'hidden' });
      expect(await page.locator('#connection').innerText()).toBe('');
    },
    LONG,
  );

  test(
    'a spent budget and a cancelled dependency get true advice',
    async () => {
      p.agent('claude', {
        sh: 'touch f$$',
        readStdin: true,
        out: claudeResult({ total_cost_usd: 2 }),
      });
      p.configure({}, [{ id: 'coder', cli: 'claude', checks: ['true'] }]);
      p.commitAll();
      const { link, call, reaches } = await serve('--budget', '1');
      await call('/tasks', { id: 'a', title: 'A' });
      await reaches('a', 'landed');
      for (const id of ['b', 'c']) await call('/tasks', { id, title: id });
      await call('/tasks', { id: 'd', title: 'D', depends_on: ['c'] });
      await call('/tasks/c/cancel', '');
      const { page } = await open(link);
      expect(await page.locator('#stop').innerText()).toMatch(/budget is spent.*larger --budget/);
      expect(await page.locator('#top').innerText()).not.toMatch(/retry|none needs you/);
      expect(await page.locator('#top h1').innerText()).toContain('2 things need you');
      expect(await page.locator('#need').innerText()).toContain('It waits for c');
    },
    LONG,
  );

  test(
    'all that a task or an agent wrote stays text',
    async () => {
      const text = '"><img id=x src=x onerror=alert(1)></textarea></script><b id=x>';
      await night([text], [{ write: { [text.replaceAll('/', '')]: text }, out: text }]);
      const { page, requests, errors, keys } = await open((await review()).link);
      await page.locator('#files ins').click();
      await page.keyboard.type(text);
      await keys('Escape', 'd');
      expect(await page.locator('#confirm-question').innerText()).toContain('onerror=alert(1)');
      expect(await page.locator('#summary .prose').innerText()).toBe(text);
      expect([
        await page.locator('#x').count(),
        errors,
        requests.filter((url) => url.endsWith('/x')),
      ]).toEqual([0, [], []]);
    },
    LONG,
  );

  test(
    '300 tasks: accessible at a desk, in the dark and on a phone',
    async () => {
      await longNight(p);
      const { link } = await review();
      const desk = await open(link, { colorScheme: 'dark' });
      expect(await desk.page.locator('#queue a').count()).toBe(300);
      expect(await accessibilityFaults(desk.page)).toEqual([]);
      await desk.keys('/');
      await desk.page.keyboard.type('copy-29');
      expect(await desk.page.locator('#queue a:visible').count()).toBe(11);

      const { page } = await open(link, PHONE);
      const isTooWide = () =>
        page.evaluate('[document.documentElement, task].some((box) => box.scrollWidth > 360)');
      await page.locator('#task-copy-250').tap();
      await page.locator('#heading').getByText('copy-250').waitFor();
      expect([await isTooWide(), await accessibilityFaults(page)]).toEqual([false, []]);
      await page.goBack();
      await page.locator('#task-copy-250').waitFor();
      expect(await isTooWide()).toBe(false);
    },
    LONG,
  );
});
