import type { OptionTable } from '../args/option.js';
import { SERVE_OPTIONS } from './options.js';

export const REVIEW_OPTIONS = {
  port: SERVE_OPTIONS.port,
  'no-open': { describe: 'Print the link, and open no browser' },
} as const satisfies OptionTable;
