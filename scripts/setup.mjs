// Usage: node scripts/setup.mjs [install | validators | cli | all]
// Brings a checkout as far as the named step. It needs only Node and npm, and prints only to stderr.
import { STEPS } from './build/steps.mjs';

const [name = 'cli'] = process.argv.slice(2);
if (Object.hasOwn(STEPS, name)) {
  STEPS[name]();
} else {
  console.error(`Unknown step "${name}". Choose from: ${Object.keys(STEPS).join(', ')}.`);
  process.exitCode = 2;
}
