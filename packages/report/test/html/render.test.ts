import { pathToFileURL } from 'node:url';
import { renderHtml } from '@cli-router/report';
import { expect, test } from '@jest/globals';
import {
  accessibilityFaults,
  describeInBrowser,
  openPage,
} from '../../../../test/support/browser.js';
import { claudeResult, LOGGED_OUT, p } from '../../../../test/support/project.js';
import { attempt, HELD, night, reportFullOf, reportOf, task } from '../nights.js';

/** The page of what really happened in the project. */
async function showProject() {
  await p.run(['report', '--output', '../report.html']);
  return (await openPage(pathToFileURL(p.path('../report.html')).href)).page;
}

const PHONE = { viewport: { width: 320, height: 700 } };
const UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))";

function show(report, options) {
  p.write('report.html', renderHtml(report));
  return openPage(pathToFileURL(p.path('report.html')).href, options);
}

describeInBrowser('the page', () => {
  test.each([
    ['light', { colorScheme: 'light' }, 'rgb(247, 246, 242)'],
    ['dark', { colorScheme: 'dark' }, 'rgb(17, 18, 22)'],
    ['on a phone', PHONE, 'rgb(247, 246, 242)'],
  ])('is accessible, %s', async (_, options, background) => {
    const { page, errors } = await show(night(3), options);
    await page.evaluate(UNFOLD);
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe(background);
    expect(errors).toEqual([]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test('loads nothing, runs nothing of a task, and fits a phone whatever the text', async () => {
    const text = `"><img id=x src=x onerror=alert(1)></title></style></script><b id=x>${'w'.repeat(200)}`;
    const { page, requests, errors } = await show(reportFullOf(text), PHONE);
    await page.evaluate(UNFOLD);
    expect([requests.length, errors, await page.locator('#x').count()]).toEqual([1, [], 0]);
    expect(await page.locator('.need .output').first().textContent()).toBe(text);
    expect(await page.locator('.prose').first().textContent()).toBe(text);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  });

  test('its policy would stop a script that got in', async () => {
    const { page } = await show(night(3));
    await page.evaluate(
      "document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }))",
    );
    expect(await page.evaluate('window.ran')).toBeUndefined();
  });

  test('filters and unfolds by keyboard, with no script', async () => {
    const { page } = await show(night(30), { javaScriptEnabled: false });
    await page.getByRole('radio', { name: 'All' }).focus();
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'Tab', 'Enter'])
      await page.keyboard.press(key);
    expect(await page.locator('.task:visible .title').allInnerTexts()).toEqual([
      expect.stringContaining('Export orders'),
    ]);
    const diff = page.locator('.task:visible .diff').first();
    expect([
      await diff.locator('del').getAttribute('data-a'),
      await diff.locator('ins').last().getAttribute('data-b'),
    ]).toEqual(['43', '45']);
  });

  test('a need leads to its task, through a filter, and its command can be copied', async () => {
    const { page } = await show(night(30), { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.getByRole('radio', { name: 'Landed' }).check();
    await page.locator('.need a').first().click();
    await page.locator('#task-T2[open]').waitFor();
    expect(await page.locator('.task[open]:visible').getAttribute('id')).toBe('task-T2');
    await page.locator('.need button').first().click();
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(
      "cli-router answer T2 'YOUR ANSWER'",
    );
  });

  test('the timeline has a lane for each provider, with its fallbacks and waits', async () => {
    const { page } = await show(night(30));
    expect(await page.locator('text.name').allTextContents()).toEqual([
      'claude',
      'codex',
      'gemini',
    ]);
    expect([
      await page.locator('.plot line.fallback').count(),
      await page.locator('.plot .wait').count(),
    ]).toEqual([1, 1]);
  });

  test("shows a hold's four sides, two by two", async () => {
    const { page } = await show(reportOf([task('a', HELD)]));
    const sides = page.locator('.need figure');
    expect(await sides.allInnerTexts()).toEqual(
      ['toBe(1079)', 'Expected: 1080', 'the bug to mend', 'VERDICT: PASS'].map((text) =>
        expect.stringContaining(text),
      ),
    );
    expect((await sides.nth(0).boundingBox()).y).toBe((await sides.nth(1).boundingBox()).y);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test('lists each change of provider, and a tap on one opens its own task', async () => {
    const { page } = await show(night(120), { ...PHONE, hasTouch: true });
    const changes = page.locator('.change');
    expect(await changes.count()).toBe(4);
    expect(await changes.nth(1).innerText()).toMatch(
      /\d\d:\d\d\s+claude → codex: usage limit\s+Export orders/,
    );
    expect(await page.locator('svg [data-task]').count()).toBe(0);
    await changes.nth(1).getByRole('link').tap();
    await page.locator('#task-T31[open]').waitFor();
  });

  test('a shared caution has links and a filter, and Back returns to its card', async () => {
    const cautions = [{ code: 'tests_changed', message: 'A test was changed.' }];
    const tasks = night(39).tasks.map((one, at) => ({ ...one, cautions: at > 36 ? cautions : [] }));
    const { page } = await show(reportOf(tasks));
    const backAtCard = async () => {
      await page.goBack();
      await page.locator('#cautions .need:focus').waitFor();
      expect(await page.locator('.task:visible').count()).toBe(39);
    };
    await page.locator('#cautions .links a').last().click();
    await page.locator('#task-T39[open]').waitFor();
    await backAtCard();
    await page.getByText('Show only these 2').click();
    await page.getByText('Show all').waitFor();
    expect(await page.locator('.task:visible').count()).toBe(2);
    await backAtCard();
  });

  test('has one count of what needs the user, and says a self-review once', async () => {
    const cautions = [{ code: 'self_review', message: 'claude reviewed its own work.' }];
    const tasks = night(5).tasks.map((one) => ({ ...one, cautions }));
    const { page } = await show(reportOf(tasks, { stopped: 'It was asked to stop.' }));
    expect(await page.locator('h1').innerText()).toMatch(
      /^3 of 5 tasks landed and 3 things need you,/,
    );
    expect([
      await page.locator('nav .count').innerText(),
      await page.locator('#needs .need').count(),
    ]).toEqual(['3', 3]);
    expect(await page.getByText('reviewed its own work').count()).toBe(1);
  });

  test('clips no long name of a lane, even on a phone', async () => {
    const name = 'the-company-gateway-to-a-large-reasoning-model';
    const { page } = await show(reportOf([task('a', { attempts: [attempt(name, 0, 5)] })]), PHONE);
    const lines = await page.locator('text.name').all();
    expect((await page.locator('text.name').allTextContents()).join('')).toBe(name);
    const panel = await page.locator('.panel.chart').boundingBox();
    for (const { x, width } of await Promise.all(lines.map((line) => line.boundingBox())))
      expect(x + width).toBeLessThan(panel.x + panel.width);
  });

  test('keeps tonight apart from earlier nights, counts what --limit left, and omits the ordinary', async () => {
    p.write('TODO.md', ['A', 'B', 'C', 'D'].map((title) => `- [ ] ${title}\n`).join(''));
    p.oneStage({ acts: [{ sh: 'touch f$$' }], stage: { checks: ['true', { type: 'changed' }] } });
    p.commitAll();
    for (let night = 0; night < 2; night++) await p.run(['backlog', 'TODO.md', '--limit', '1']);
    const page = await showProject();
    expect(await page.locator('h1').innerText()).toMatch(
      /^2 of 4 tasks landed \(1 tonight, 1 earlier\), 2 are left by --limit/,
    );
    expect(await page.content()).not.toContain('the stage changed a file');
  });

  test('the card of a failure quotes the test that failed, however long the log', async () => {
    p.write(
      'a.test.js',
      `const { test } = require('node:test');
      test('logs', () => console.log('Error: only logged'));
      test('THE FAILING TEST', () => require('node:assert').equal(1, 2));
      test('chatters', () => {});`,
    );
    p.oneStage({
      acts: [{ write: { x: '' } }],
      defaults: { baseline_checks: false },
      stage: { checks: ['node --test a.test.js; yes ok | head -900000; false'] },
    });
    await p.run(['run', 'x']);
    const page = await showProject();
    expect(await page.locator('.need .output').innerText()).toMatch(/THE FAILING TEST[^]*1 == 2/);
    expect(await page.locator('.need').innerText()).not.toContain('only logged');
    expect(await page.locator('.task .output').last().textContent()).toContain('THE FAILING TEST');
  });

  test.each([
    [
      "a reviewer's finding",
      { out: claudeResult({ result: 'THE CAUSE is a leak.\nVERDICT: FAIL' }) },
    ],
    [
      'the cause of a crash',
      {
        out: '{"type":"system","subtype":"init"}\n',
        err: 'TypeError: THE CAUSE\n    at main\n',
        exit: 1,
      },
    ],
    [
      'the message in a JSON error',
      {
        out: claudeResult({
          is_error: true,
          result: 'API Error: 400 {"type":"error","error":{"message":"THE CAUSE"}}',
        }),
        exit: 1,
      },
    ],
  ])('the card has %s', async (_, act) => {
    p.agent('claude', act);
    p.configure(
      {},
      [{ id: 'review', cli: 'claude', access: 'read-only', checks: [{ type: 'verdict' }] }],
      { defaults: { probe: false } },
    );
    await p.run(['run', 'x']);
    const card = await (await showProject()).locator('.need').innerText();
    expect(card).toContain('THE CAUSE');
    expect(card).not.toMatch(/\{"|it is FAIL/);
  });

  test('the card of a night that a logout stopped says so', async () => {
    p.write('TODO.md', '- [ ] One\n');
    p.oneStage({ acts: [LOGGED_OUT] });
    p.commitAll();
    await p.run(['backlog', 'TODO.md']);
    expect(await (await showProject()).locator('.need').innerText()).toMatch(
      /a: logged out[^]*run \/login/,
    );
  });
});
