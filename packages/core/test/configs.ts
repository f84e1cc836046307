import { loadConfig, parseConfig } from '@cli-router/core';
import { p } from '../../../test/support/project.js';

export const parse = (text) => parseConfig(text, 'c.yaml');
export const stagesOf = (text) => parse(text).workflows.get('default').stages;
export const withStages = (stages) =>
  `tools: {a: {command: [a]}}\nworkflows:\n  default:\n    stages: ${stages}\n`;
export const load = (path) => loadConfig({ cwd: p.cwd, env: p.env, path });
