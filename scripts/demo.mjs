// Usage: node scripts/demo.mjs [FILE]
// A small night: the real router in a scratch repository, on scripted stand-ins for the agents.
import path from 'node:path';
import { fromRoot } from './build/files.mjs';
import { demoProject } from './demo/project.mjs';

const page = path.resolve(process.argv[2] ?? fromRoot('.cli-router/demo-report.html'));
const box = demoProject();

async function show(args, expected = 0) {
  console.log(`\n$ cli-router ${args.join(' ')}`);
  const { TERM, NO_COLOR, TZ } = process.env;
  const { code } = await box.run(args, {
    stdio: ['ignore', 'inherit', 'inherit'],
    env: { TERM, NO_COLOR, TZ },
  });
  if (code !== expected) throw new Error(`The router exited with code ${code}`);
}

try {
  console.log(`This is the real router, in a scratch repository. The agents are scripted stand-ins:
no model is called, nothing is billed, and the costs are made up. Watch for a failing
test that is fixed, a guarded test that is put back, a question, and a fallback.`);
  delete box.env.CLI_ROUTER_SANDBOX;
  if (!JSON.parse((await box.run(['doctor', '--json'])).stdout).sandbox) {
    console.log("\nSKIPPED: the sandbox, as none works here; 'cli-router doctor' says why.");
    box.env.CLI_ROUTER_SANDBOX = 'off';
  }
  // One task waits for its answer, so the backlog does not exit 0.
  await show(['backlog', 'TODO.md'], 1);
  await show(['report']);
  await show(['report', '--output', page]);
  console.log(`\nOpen the night's report in a browser: ${page}`);
} finally {
  box.remove();
}
