// npm runs this to build the CLI when it installs from a git URL. pnpm runs it too, after every
// install, including the one that the build itself starts; there it has nothing to do.
import { STEPS } from './build/steps.mjs';

if (!/pnpm[^/\\]*$/.test(process.env.npm_execpath ?? '')) STEPS.cli();
