// Runs the CLI from a checkout, in the directory where `npm start` was typed.
import { createRequire } from 'node:module';
import { STEPS } from './build/steps.mjs';

STEPS.cli();

// npm has moved to the repository's root, and left the caller's directory in INIT_CWD.
process.chdir(process.env.INIT_CWD ?? '.');
process.env.PWD = process.cwd();
createRequire(import.meta.url)('../packages/cli/dist/cli-router.cjs');
