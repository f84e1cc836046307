// Usage: node validate-config.mjs [FILE]
// Validates a config, and prints where each stage would run. It starts no agent.
import { loadConfig, resolveRoute, RouterError } from '@cli-router/core';

try {
  const config = await loadConfig({ cwd: process.cwd(), env: process.env, path: process.argv[2] });
  for (const warning of config.warnings) console.warn(warning);

  for (const workflow of config.workflows.values()) {
    for (const stage of workflow.stages) {
      // `detect` chooses for a stage that names no CLI; a real run looks on PATH.
      const { tool, source } = resolveRoute(stage, { config, workflow, detect: () => 'claude' });
      console.log(`${workflow.name}/${stage.id}: ${tool.name} (${source})`);
    }
  }
} catch (error) {
  if (!(error instanceof RouterError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
