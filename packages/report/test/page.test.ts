import { pathToFileURL } from 'node:url';
import { renderHtml } from '@cli-router/report';
import { expect, test } from '@jest/globals';
import { accessibilityFaults, describeInBrowser, openPage } from '../../../test/support/browser.js';
import { p } from '../../../test/support/project.js';
import { night, reportFullOf } from './nights.js';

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
    expect(await page.locator('.task[open]:visible').getAttribute('id')).toBe('task-T2');
    await page.locator('.need button').first().click();
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(
      "cli-router answer T2 'YOUR ANSWER'",
    );
  });

  test('the timeline has a lane for each provider, with its fallbacks and waits', async () => {
    const { page } = await show(night(30));
    expect(await page.locator('.names text').allTextContents()).toEqual([
      'claude',
      'codex',
      'gemini',
    ]);
    expect([
      await page.locator('.plot line.fallback').count(),
      await page.locator('.plot .wait').count(),
    ]).toEqual([1, 1]);
  });
});
