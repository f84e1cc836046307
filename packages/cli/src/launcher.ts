#!/usr/bin/env node
// The installed command. It is a file of its own so that `--version` need not load the rest.
import { ROUTER_VERSION } from '@cli-router/core/internal';
import { loadMain } from './launcher/bundles.js';

const args = process.argv.slice(2);

if (args.length === 1 && args[0] === '--version') {
  process.stdout.on('error', () => undefined).write(`cli-router ${ROUTER_VERSION}\n`);
} else {
  void loadMain(__dirname, 'main')(args);
}
