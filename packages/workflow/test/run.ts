import { resumeRun, runWorkflow } from '@cli-router/workflow';
import { p } from '../../../test/support/project.js';

export const run = async (options = {}) =>
  runWorkflow({ ...(await p.host()), prompt: 'task', ...options });
export const resume = async (options = {}) => resumeRun({ ...(await p.host()), ...options });

/** Each attempt as `stage:tool:outcome`. */
export const attempts = (receipt) =>
  receipt.stages.map(
    ({ stage_id, tool, failure_kind }) => `${stage_id}:${tool}:${failure_kind ?? 'ok'}`,
  );

export * from '../../../test/support/project.js';
