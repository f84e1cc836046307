import type { Uses } from '../context/context.js';
import type { ShellContext } from '../context/shell.js';

export type WorkspaceContext = ShellContext &
  Uses<'host' | 'journal' | 'scratch' | 'signal' | 'graph' | 'plan' | 'planFile' | 'needsGit'>;
