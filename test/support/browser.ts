// The system's Chromium, driven by playwright-core, which downloads no browser of its own.
import { createRequire } from 'node:module';
import { afterAll, afterEach, describe } from '@jest/globals';
import { findChromium } from '../../scripts/chromium.mjs';

const require = createRequire(import.meta.url);
const executablePath = findChromium();

if (!executablePath) {
  const advice = 'Install Chromium, or name its program in CHROMIUM.';
  if (process.env.REQUIRE_BROWSER) throw new Error(`No browser was found. ${advice}`);
  process.stderr.write(`SKIPPED: the tests of the web page, for want of a browser. ${advice}\n`);
}

export const describeInBrowser = executablePath ? describe : describe.skip;

let browser;
afterEach(() => Promise.all(browser?.contexts().map((context) => context.close()) ?? []));
afterAll(() => browser?.close());

/** `requests` gets every address that the page asks for, and `errors` what its console complains of. */
export async function openPage(url, options = {}) {
  browser ??= await require('playwright-core').chromium.launch({ executablePath });
  const page = await browser.newPage(options);
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(url);
  return { page, requests, errors };
}

/** What axe-core finds wrong by WCAG 2.2 AA and its own best practices. */
export async function accessibilityFaults(page) {
  await page.evaluate(require('axe-core').source);
  const { violations } = await page.evaluate(
    "axe.run({ rules: { 'target-size': { enabled: true } } })",
  );
  return [...violations].map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
