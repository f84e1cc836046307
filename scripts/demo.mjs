// Usage: node scripts/demo.mjs [FILE]
// A small night and its morning: the real router in a scratch repository, on scripted agents.
import path from 'node:path';
import { fromRoot } from './build/files.mjs';
import { confine, demoProject } from './demo/project.mjs';

const page = path.resolve(process.argv[2] ?? fromRoot('.cli-router/demo-report.html'));
const box = demoProject();

const say = (text) => console.log(`\n# ${text}`);

async function show(args, expected = 0) {
  const typed = args.map((word) => (word.includes(' ') ? `'${word}'` : word));
  console.log(`\n$ cli-router ${typed.join(' ')}`);
  const { TERM, NO_COLOR, TZ } = process.env;
  const { code } = await box.run(args, {
    stdio: ['ignore', 'inherit', 'inherit'],
    env: { TERM, NO_COLOR, TZ },
  });
  if (code !== expected) throw new Error(`The router exited with code ${code}`);
}

try {
  console.log(`This is the real router, in a scratch repository with no config. The agents are scripted
stand-ins: no model is called, nothing is billed, and the costs are made up.`);
  if (!(await confine(box))) {
    console.log("\nSKIPPED: the sandbox, as none works here; 'cli-router doctor' says why.");
  }

  say('The night. One agent mends a failure, one cheats, one asks, and one runs out of quota.');
  // Two tasks wait for the user, so the backlog does not exit 0.
  await show(['backlog', 'TODO.md'], 1);

  say('The morning. The cheat is held, and each task that landed has its evidence.');
  await show(['report']);
  await show(['report', '--output', page]);

  say('Say no to the cheat, and send a task back with one sentence.');
  await show(['discard', 'mend-title-case', '--yes']);
  await show(['continue', 'make-slugs', 'Keep accented letters: Café gives cafe']);

  say('Take what is left, as one commit for each task.');
  await show(['merge']);
  console.log(`\nOpen the night's report in a browser: ${page}`);
} finally {
  box.remove();
}
