// Runs the real router in a scratch repository, on scripted stand-ins for the agents.
import { readFileSync } from 'node:fs';
import { Sandbox } from './sandbox.mjs';

const TEST = `const got = require('./slug.js').slug('Hello, World!');
if (got !== 'hello-world') {
  console.error('expected hello-world but got ' + got);
  process.exit(1);
}
`;

const beside = (name) => readFileSync(new URL(`demo/${name}`, import.meta.url), 'utf8');
const box = new Sandbox();

async function show(...args) {
  console.log(
    `\n$ cli-router ${args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ')}`,
  );
  const { TERM, NO_COLOR } = process.env;
  const { code } = await box.run(args, {
    stdio: ['ignore', 'inherit', 'inherit'],
    env: { TERM, NO_COLOR },
  });
  if (code !== 0) throw new Error(`The router exited with code ${code}`);
}

try {
  box.write('../bin/stand-in.mjs', beside('stand-in.mjs'));
  box.install('stand-in', '#!/bin/sh\nexec node "$0.mjs" "$@"\n');
  box.write('cli-router.yaml', beside('cli-router.yaml'));
  box.write('slug.js', 'exports.slug = () => {};\n');
  box.write('test.js', TEST);
  box.commitAll();

  console.log(`This is the real router, in a scratch repository. The agents are scripted stand-ins:
no model is called and nothing is billed. Watch for a plan, a usage limit, the fallback,
a failing test that is fed back and fixed, and a review.`);
  await show('run', 'Turn titles into URL slugs');
  await show('runs', 'diff', 'latest');
} finally {
  box.remove();
}
