import fs from 'node:fs';
import path from 'node:path';
import {
  displayPath,
  findUserConfig,
  resolvePath,
  RouterError,
  userConfigPath,
} from '@cli-router/core';
import { replaceFile } from '@cli-router/store';
import { listProviders, starterConfig, TEMPLATE_NAMES } from '@cli-router/workflow';
import type { Context, Outcome } from '../context.js';
import type { INIT_OPTIONS } from '../declarations/config.js';
import { printLines } from '../output/print.js';
import { providerNamed } from './providers.js';

/** A file at the top of a project, what it must hold, and the test command that it implies. */
const TEST_COMMANDS = [
  ['package.json', /"test"\s*:/, 'npm test'],
  ['Cargo.toml', /^/, 'cargo test'],
  ['go.mod', /^/, 'go test ./...'],
  ['pyproject.toml', /pytest/, 'pytest'],
  ['pytest.ini', /^/, 'pytest'],
  ['Makefile', /^test:/m, 'make test'],
] as const;

export async function init(context: Context<typeof INIT_OPTIONS>): Promise<Outcome> {
  const { options, place } = context;
  await context.passVersionGate();
  const template = TEMPLATE_NAMES.find((name) => name === (options.template ?? 'default'));
  if (!template) {
    throw new RouterError(
      'usage',
      `Unknown template '${options.template ?? ''}'. The templates are ${TEMPLATE_NAMES.join(', ')}.`,
    );
  }
  const installed = listProviders(place).flatMap(({ name, path }) => (path ? [name] : []));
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
  const testCommand =
    template === 'review-loop' && !options.user ? testCommandIn(place.cwd) : undefined;
  const warnings = providers
    .filter((provider) => !installed.includes(provider))
    .map((provider) => `${provider} is not installed yet`);
  context.report(warnings);
  replaceFile(file, starterConfig({ providers, template, testCommand }));
  const lines = [
    `Wrote ${name} for ${providers.join(', ')}.`,
    ...(template === 'review-loop'
      ? [
          testCommand
            ? `It runs your tests with: ${testCommand}`
            : "Name your test command under the coder's checks.",
        ]
      : []),
    'Next: cli-router run "what you want done"',
  ];
  return { receipt: { path: file, providers, warnings }, print: () => printLines(lines) };
}

/** A config under its other name is the target, since a new one would silently hide it. */
function targetOf({ options, place }: Context<typeof INIT_OPTIONS>): string {
  if (options.user) return findUserConfig(place) ?? userConfigPath(place);
  if (options.config !== undefined) return resolvePath(options.config, place);
  const [plain, dotted] = [
    resolvePath('cli-router.yaml', place),
    resolvePath('.cli-router.yaml', place),
  ];
  return !fs.existsSync(plain) && fs.existsSync(dotted) ? dotted : plain;
}

function testCommandIn(dir: string): string | undefined {
  return TEST_COMMANDS.find(([name, sign]) => {
    const file = path.join(dir, name);
    return fs.existsSync(file) && sign.test(fs.readFileSync(file, 'utf8'));
  })?.[2];
}
