import { expect, test } from '@jest/globals';
import { accessibilityFaults, describeInBrowser, openPage } from '../../../test/support/browser.js';
import { p } from '../../../test/support/project.js';
import { ASKS, failsUntilMended, project, serve, task } from './served.js';

describeInBrowser('the live page', () => {
  test('answers, retries and cancels, and keeps a half-typed answer as tasks come', async () => {
    project();
    const { link, url, call, child } = await serve();
    const { page, errors } = await openPage(link);
    const shows = (id, state) => page.locator(`#task-${id}[data-state=${state}]`).waitFor();
    expect([page.url(), await page.locator('h1').innerText()]).toEqual([
      `${url}/`,
      expect.stringContaining('No task has come yet'),
    ]);

    await call('/tasks', ASKS);
    await page.locator('.need textarea').fill('SQLite');
    await call('/tasks', failsUntilMended('fails'));
    await shows('fails', 'failed');
    expect(await accessibilityFaults(page)).toEqual([]);
    for (const key of [' ', '3', 'Tab', 'Enter']) await page.keyboard.press(key);
    await shows('asks', 'landed');

    p.open('mended');
    await page.locator('.need').getByRole('button', { name: 'Retry' }).click();
    await shows('fails', 'landed');

    await call('/tasks', task('slow', 'sleep 600'));
    await shows('slow', 'running');
    await page.locator('#task-slow > summary').click();
    await page.getByRole('button', { name: 'Cancel task' }).click();
    await shows('slow', 'skipped');
    expect(errors).toEqual([]);

    child.kill();
    await page.getByText('Not connected').waitFor();
  }, 120_000);
});
