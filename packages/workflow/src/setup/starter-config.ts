import { RouterError, type ProviderName } from '@cli-router/core';
import { TEMPLATES, type TemplateName } from './templates.js';

export interface StarterOptions {
  /** The first does the work, and the others are its fallbacks. */
  readonly providers: readonly ProviderName[];
  readonly template?: TemplateName | undefined;
  /** The project's test command, for the template that runs one. */
  readonly testCommand?: string | undefined;
}

/** The text of a short, commented config. */
export function starterConfig({
  providers,
  template = 'default',
  testCommand,
}: StarterOptions): string {
  const [first, ...others] = new Set(providers);
  if (!first) throw new RouterError('usage', 'A config needs at least one provider.');
  const tools = [first, ...others].map(
    (name) => `  ${name}:
    provider: ${name}
    timeout_seconds: 3600
`,
  );
  return `version: 2
requires_cli_router: '>=0.3.3,<0.4.0'

defaults:
  # Go straight to a fallback while a tool is known to be out of quota.
  remember_limits: true
  # Save each attempt's diff, and fail a read-only stage that edits.
  track_changes: true

# A tool may also set model and effort. Without them, its CLI's own defaults apply.
tools:
${tools.join('')}
workflows:
  default:
    # For a stage that names no tool.
    cli: ${first}
    # A fallback runs only when a provider is down, logged out or out of quota.
    stages:
${TEMPLATES[template]({ providers: [first, ...others], testCommand })}`;
}
