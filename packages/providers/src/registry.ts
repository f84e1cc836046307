import { PROVIDER_NAMES, type ProviderName } from '@cli-router/core/internal';
import { acpProviders } from './acp/agents.js';
import { aider, handWrittenAider } from './agents/aider.js';
import { claude } from './agents/claude.js';
import { codex } from './agents/codex.js';
import { continueCli } from './agents/continue.js';
import { copilot } from './agents/copilot.js';
import { cursor } from './agents/cursor.js';
import { gemini } from './agents/gemini.js';
import { grok } from './agents/grok.js';
import { hermes } from './agents/hermes.js';
import { opencode } from './agents/opencode.js';
import { pi } from './agents/pi.js';
import { qwen } from './agents/qwen.js';
import type { Provider } from './provider.js';

export const providers: Readonly<Record<ProviderName, Provider>> = {
  claude,
  codex,
  gemini,
  grok,
  opencode,
  copilot,
  qwen,
  cursor,
  hermes,
  pi,
  continue: continueCli,
  aider,
  ...acpProviders,
};

/** A command that merely has the name of one of the others may be an unrelated program. */
const RECOGNISED = [...PROVIDER_NAMES.map((name) => providers[name]), handWrittenAider];

export interface ToolIdentity {
  readonly provider?: string | undefined;
  readonly type?: string | undefined;
  /** The first word of the command: a name or a path. */
  readonly program?: string | undefined;
}

/** The provider behind a tool, so that a hand-written command's output is understood too. */
export function identifyProvider({ provider, type, program }: ToolIdentity): Provider | undefined {
  return byName(provider) ?? byName(type) ?? byProgram(program);
}

function byName(label = ''): Provider | undefined {
  return RECOGNISED.find(({ name }) => name === label.toLowerCase());
}

function byProgram(path = ''): Provider | undefined {
  const file = path.split(/[/\\]/).at(-1) ?? '';
  const name = file.toLowerCase().replace(/\.(?:exe|cmd|bat)$/, '');
  return byName(name) ?? RECOGNISED.find(({ programs }) => programs.includes(name));
}
