import fs from 'node:fs';
import { storing } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { buildLaunch, type Launch } from '../prepare/launch.js';
import type { AgentRequest } from './agent.js';

export interface PlacedLaunch extends Launch {
  /** The router's own files that the command line names. */
  readonly privateFiles: readonly string[];
}

/** Builds a request's command line, whose private files last as long as `work`. */
export async function withLaunch<Result>(
  { host, scratch }: Uses<'host' | 'scratch'>,
  { prepared, prompt, lookup, workspace, access, rescues, continues, isProbe }: AgentRequest,
  work: (launch: PlacedLaunch) => Promise<Result>,
): Promise<Result> {
  const paths = new Map<string, string>();
  const scratchPath = (name: string): string => {
    const file = paths.get(name) ?? scratch.path(name);
    paths.set(name, file);
    return file;
  };
  try {
    const launch = buildLaunch(prepared.route, {
      ...workspace.place,
      prompt,
      lookup,
      access,
      failFast: rescues('usage_limit') || rescues('transport_failure'),
      inheritStdin: host.inheritStdin ?? false,
      scratchPath,
      conversationId: continues?.id,
      isProbe,
    });
    for (const [file, content] of Object.entries(launch.files)) {
      storing(file, () => fs.writeFileSync(file, content, { mode: 0o600 }));
    }
    return await work({ ...launch, privateFiles: [...paths.values()] });
  } finally {
    for (const file of paths.values()) fs.rmSync(file, { recursive: true, force: true });
  }
}
