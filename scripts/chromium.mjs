import fs from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const APPLICATIONS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** The program that `CHROMIUM` names, or else the system's; `undefined` if there is none. */
export function findChromium() {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = PATH.split(path.delimiter).flatMap((dir) =>
    NAMES.map((name) => path.join(dir, name)),
  );
  return (CHROMIUM ? [CHROMIUM] : [...onPath, ...APPLICATIONS]).find((file) => fs.existsSync(file));
}
