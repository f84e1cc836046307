// Makes report.png and review.png in docs/images, from the demo's night in the system's Chromium.
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { fromRoot } from './build/files.mjs';
import { findChromium } from './chromium.mjs';
import { confine, demoProject } from './demo/project.mjs';

const WIDTH = 1000;

const executablePath = findChromium();
if (!executablePath) throw new Error('Install Chromium, or name its program in CHROMIUM.');
const browser = await chromium.launch({ executablePath, args: ['--disable-lcd-text'] });
const box = demoProject();
try {
  await confine(box);
  await box.run(['backlog', 'TODO.md']);
  await box.run(['report', '--output', '../report.html']);
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 600 } });
  await page.goto(pathToFileURL(box.path('../report.html')).href);
  const { y, height } = await page.locator('#tasks').boundingBox();
  await page.screenshot({
    path: fromRoot('docs/images/report.png'),
    fullPage: true,
    clip: { x: 0, y: 0, width: WIDTH, height: y + height + 24 },
  });
  await shootReview();
} finally {
  await browser.close();
  box.remove();
}

async function shootReview() {
  const { child, ended } = box.start(['review', '--no-open']);
  try {
    const [printed] = await once(child.stdout, 'data');
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
    await page.goto(`${/http\S+/.exec(printed)[0]}#task=make-slugs`);
    await page.locator('#files ins').first().click();
    await page.keyboard.type('Keep accented letters: "Café" should give "cafe".');
    await page.screenshot({ path: fromRoot('docs/images/review.png') });
  } finally {
    child.kill();
    await ended;
  }
}
