import fs from 'node:fs';
import {
  displayPath,
  findUserConfig,
  resolvePath,
  RouterError,
  userConfigPath,
} from '@cli-router/core/internal';
import { replaceFile } from '@cli-router/store/internal';
import {
  listProviders,
  projectOptions,
  starterConfig,
  TEMPLATE_NAMES,
  type ProjectFacts,
} from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { INIT_OPTIONS } from '../declarations/options.js';
import { providerNamed } from './providers.js';

export async function init(context: Context<typeof INIT_OPTIONS>): Promise<Outcome> {
  const { options, here: place } = context;
  await context.passVersionGate();
  const template = TEMPLATE_NAMES.find((name) => name === (options.template ?? 'default'));
  if (!template) {
    throw new RouterError(
      'usage',
      `Unknown template '${options.template ?? ''}'. The templates are ${TEMPLATE_NAMES.join(', ')}.`,
    );
  }
  const listed = listProviders(place, { all: options.providers !== undefined });
  const installed = listed.flatMap(({ name, path }) => (path ? [name] : []));
  const providers = options.providers?.map(providerNamed) ?? installed;
  if (providers.length === 0) {
    throw new RouterError(
      'not_installed',
      "No agent CLI is on PATH. Install one ('cli-router providers list' says how), or name it: --providers claude,codex",
    );
  }

  const file = targetOf(context);
  const name = displayPath(file, place.cwd);
  if (fs.existsSync(file) && !options.force) {
    throw new RouterError('usage', `${name} already exists. To replace it, add --force.`);
  }
  const isUsers = [findUserConfig(place), userConfigPath(place)].includes(file);
  const project: ProjectFacts = isUsers ? {} : await projectOptions(place);
  const warnings = providers
    .filter((provider) => !installed.includes(provider))
    .map((provider) => `${provider} is not installed yet`);
  context.report(warnings);
  replaceFile(file, starterConfig({ ...project, providers, template }));
  const lines = [
    `Wrote ${name} for ${providers.join(', ')}.`,
    ...(template === 'panel' ? [] : commandLines(project)),
    'Next: cli-router run "what you want done"',
  ];
  const { testCommand: test_command = null, setupCommand: worktree_setup = null } = project;
  return { receipt: { path: file, providers, test_command, worktree_setup, warnings }, lines };
}

function commandLines({ testCommand, setupCommand }: ProjectFacts): string[] {
  return [
    testCommand
      ? `It runs your tests with: ${testCommand}`
      : "Name your test command under the coder's checks.",
    ...(setupCommand ? [`It sets up a worktree with: ${setupCommand}`] : []),
  ];
}

/** A config under its other name is the target, since a new one would silently hide it. */
function targetOf({ options, here: place }: Context<typeof INIT_OPTIONS>): string {
  if (options.user) return findUserConfig(place) ?? userConfigPath(place);
  if (options.config !== undefined) return resolvePath(options.config, place);
  const plain = resolvePath('cli-router.yaml', place);
  const dotted = resolvePath('.cli-router.yaml', place);
  return !fs.existsSync(plain) && fs.existsSync(dotted) ? dotted : plain;
}
