import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { ISOLATED, run } from './sandbox.mjs';

export function tryValidating(cwd) {
  const validate = (file, status) =>
    run(['node', 'validate-config.mjs', file], { cwd, env: ISOLATED, status });
  assert.match(validate('echo.yaml').stdout, /^default\/coder: echo \(default\)$/m);

  writeFileSync(path.join(cwd, 'bad.yaml'), 'defaults:\n  stop_on_failure: maybe\n');
  assert.match(validate('bad.yaml', 2).stderr, /bad\.yaml:2/);
}

export function tryRunning(cwd) {
  const { stdout } = run(['node', 'run-workflow.mjs', 'echo.yaml', 'hi'], { cwd, env: ISOLATED });
  assert.match(stdout, /planner: started.*coder: done.*succeeded: /s);
}

export async function tryCancelling(cwd) {
  const config = {
    tools: { slow: { command: ['node', '-e', 'setTimeout(() => {}, 60_000)'] } },
    workflows: { default: { stages: [{ id: 'wait', cli: 'slow' }] } },
  };
  writeFileSync(path.join(cwd, 'slow.yaml'), JSON.stringify(config));

  const example = spawn('node', ['run-workflow.mjs', 'slow.yaml', 'hi'], { cwd, env: ISOLATED });
  let output = '';
  example.stdout
    .on('data', (chunk) => (output += chunk))
    .once('data', () => example.kill('SIGINT'));
  assert.deepEqual(await once(example, 'close'), [130, null]);
  assert.match(output, /^interrupted: /m);
}
