// Usage: node run-workflow.mjs FILE PROMPT
// Runs a config's default workflow and prints its events. Ctrl+C cancels it, and ends the agent.
import { loadConfig } from '@cli-router/core';
import { describeEvent, runWorkflow } from '@cli-router/workflow';

const [path, prompt] = process.argv.slice(2);
const place = { cwd: process.cwd(), env: process.env };

const cancellation = new AbortController();
process.once('SIGINT', () => cancellation.abort('SIGINT'));

const receipt = await runWorkflow({
  ...place,
  config: await loadConfig({ ...place, path }),
  prompt,
  signal: cancellation.signal,
  onEvent(event) {
    const line = describeEvent(event);
    if (line) console.log(line);
  },
});

console.log(`${receipt.status}: ${receipt.run_dir}`);
process.exitCode = receipt.exit_code;
