import type { CommandTool } from '@cli-router/core/internal';
import {
  identifyProvider,
  type Flag,
  type Provider,
  type Syntax,
} from '@cli-router/providers/internal';

export type Field = 'model' | 'effort';

const LONG_MODEL: Flag = { names: ['--model'] };
const UNKNOWN: Syntax = {
  model: LONG_MODEL,
  effort: { names: ['--reasoning-effort', '--effort'] },
};

/** The built-in provider that a hand-written command runs, if it is one. */
export function providerOf({ provider, type, command }: CommandTool): Provider | undefined {
  return identifyProvider({ provider, type, program: command[0] });
}

/** The model or effort that the command passes; else the one that is noted beside it. */
export function settingOf(tool: CommandTool, field: Field): string | undefined {
  const found = findFlag(tool, field);
  if (!found || hasPlaceholder(tool, field)) return tool[field];
  return tool.command[found.end - 1]?.slice(found.lead.length).replace(/^"(.*)"$/, '$1');
}

/**
 * The command with a new model or effort, or with none, and every other word as it was.
 * Returns `undefined` when there is no telling how the command takes it.
 */
export function withSetting(
  tool: CommandTool,
  field: Field,
  value: string | undefined,
): readonly string[] | undefined {
  const { command } = tool;
  if (hasPlaceholder(tool, field)) return command;
  const found = findFlag(tool, field);
  if (found && value !== undefined) return command.with(found.end - 1, found.lead + value);
  if (found) return command.toSpliced(found.start, found.end - found.start);
  if (value === undefined) return command;

  const { syntax, after } = dialectOf(tool);
  const flag = syntax[field];
  if (flag && after > 0)
    return command.toSpliced(after, 0, flag.names[0], (flag.prefix ?? '') + value);
  // As in `ollama run MODEL`.
  const bare = field === 'model' ? command.indexOf(tool.model ?? '', 1) : -1;
  return bare > 0 && tool.model ? command.with(bare, value) : undefined;
}

export function hasPlaceholder({ command }: CommandTool, field: Field): boolean {
  return command.some((word) => word.includes(`{${field}}`));
}

/** The provider's syntax, the word at which its arguments start, and where a flag may be added. */
function dialectOf(tool: CommandTool): { syntax: Syntax; from: number; after: number } {
  const provider = providerOf(tool);
  const syntax = provider?.syntax ?? UNKNOWN;
  // The provider's program may follow a wrapper, such as `env` or `npx`, whose flags mean other things.
  const from =
    tool.command.findIndex((program) => provider && identifyProvider({ program }) === provider) + 1;
  if (from === 0) return { syntax: { ...syntax, model: LONG_MODEL }, from, after: 0 };
  const subcommand = tool.command.findIndex((word, at) => at >= from && word === syntax.subcommand);
  return { syntax, from, after: Math.max(from, subcommand + 1) };
}

/** The words that a flag takes up, and what stands before the value in the last of them. */
function findFlag(
  tool: CommandTool,
  field: Field,
): { start: number; end: number; lead: string } | undefined {
  const { syntax, from } = dialectOf(tool);
  const flag = syntax[field];
  if (!flag) return undefined;
  const { names, prefix = '' } = flag;
  const stop = [...tool.command, '--'].indexOf('--', from);
  return tool.command
    .flatMap((word, start) => {
      if (start < from || start >= stop) return [];
      if (names.includes(word) && tool.command[start + 1]?.startsWith(prefix)) {
        return { start, end: start + 2, lead: prefix };
      }
      const lead = names.map((name) => `${name}=${prefix}`).find((each) => word.startsWith(each));
      return lead === undefined ? [] : { start, end: start + 1, lead };
    })
    .at(-1);
}
