import type { Uses } from '../context/context.js';

export type WorkspaceContext = Uses<
  | 'folder'
  | 'supervisor'
  | 'secrets'
  | 'host'
  | 'journal'
  | 'scratch'
  | 'signal'
  | 'graph'
  | 'plan'
  | 'planFile'
  | 'needsGit'
>;
