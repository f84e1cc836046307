import {
  assign,
  isMapping,
  parseConfig,
  RouterError,
  valueAt,
  type Change,
  type CommandTool,
  type Config,
  type KeyPath,
  type ProviderName,
  type Tool,
} from '@cli-router/core/internal';
import { hasPlaceholder, providerOf, settingOf, withSetting, type Field } from './command-flags.js';
import type { Edit } from './config-file.js';
import { extendedFiles, inheritedFrom } from './inherited.js';

/** What Model Config edits. `provider` is `undefined` for a command that runs some other program. */
export interface ModelConfig {
  readonly provider: ProviderName | undefined;
  readonly model: string | undefined;
  readonly effort: string | undefined;
}

const FIELDS: readonly Field[] = ['model', 'effort'];
/** The keys that make sense for one CLI only. */
const CLI_KEYS = ['command', 'acp', 'output', 'stdin', 'type', 'executable', 'extra_args'];

export function modelConfigOf(tool: Tool): ModelConfig {
  if (tool.kind === 'provider') {
    // An `acp` tool has a command of its own.
    return { ...tool, provider: tool.provider === 'acp' ? undefined : tool.provider };
  }
  const provider = providerOf(tool)?.name;
  return { provider, model: settingOf(tool, 'model'), effort: settingOf(tool, 'effort') };
}

/** The tools that the config's files define, without the built-in ones that only echo their prompt. */
export function ownTools(config: Config): Tool[] {
  const names = config.layers.flatMap(({ text, values: { tools } }) =>
    text !== undefined && isMapping(tools) ? Object.keys(tools) : [],
  );
  return [...new Set(names)].flatMap((name) => config.tools.get(name) ?? []);
}

export function addTool(name: string, { provider, model, effort }: ModelConfig): Edit {
  return (config) => {
    if (config.tools.has(name)) throw new RouterError('usage', `The name '${name}' is taken.`);
    return [assign(['tools', name], { provider, model, effort })];
  };
}

export function changeTool(name: string, wanted: ModelConfig): Edit {
  return (config) => {
    const tool = config.tools.get(name);
    if (!tool) throw new RouterError('usage', `'${name}' is no longer in the config.`);
    const under = (key: string): string | undefined =>
      extendedFiles(config).findLast(({ values }) => valueAt(values, ['tools', name, key]))?.source;
    const set = (key: string, value: unknown): Change => {
      const path = ['tools', name, key];
      const source = value === undefined ? under(key) : undefined;
      if (source === undefined) return assign(path, value);
      // Were the key only removed, the inherited value would show through.
      const takesAuto = tool.kind === 'provider' && FIELDS.some((field) => field === key);
      if (takesAuto) return assign(path, 'auto');
      throw setElsewhere(path, source);
    };
    if (wanted.provider !== modelConfigOf(tool).provider) {
      // Without a command of its own, it would inherit the built-in tool's.
      if (parseConfig('', 'built-in').tools.has(name)) {
        throw new RouterError(
          'usage',
          `${name} is built in. Press a to add a model config instead.`,
        );
      }
      return [
        set('provider', wanted.provider),
        ...FIELDS.map((field) => set(field, wanted[field])),
        ...CLI_KEYS.map((key) => set(key, undefined)),
      ];
    }
    const changes = changedFields(tool, wanted).map((field) => set(field, wanted[field]));
    if (tool.kind === 'provider') return changes;
    const path = ['tools', name, 'command'];
    const source = inheritedFrom(config, path);
    const isList = Array.isArray(valueAt(config.effective, path));
    const inCommand = commandChanges(tool, wanted, path, isList);
    if (source !== undefined && inCommand.length > 0) throw setElsewhere(path, source);
    return [...changes, ...inCommand];
  };
}

function setElsewhere(path: KeyPath, source: string): RouterError {
  return new RouterError('usage', `${path.join('.')} comes from ${source}; change it there.`);
}

/** What the user should know about an edit that goes beyond, or falls short of, what they chose. */
export function caveatOf(tool: Tool, wanted: ModelConfig): string | undefined {
  if (wanted.provider !== modelConfigOf(tool).provider) {
    const hasOwn =
      tool.kind === 'command' || tool.executable !== undefined || tool.extraArgs.length > 0;
    return hasOwn
      ? 'Its own command and flags were for the old provider, and are gone.'
      : undefined;
  }
  if (tool.kind === 'provider') return undefined;
  const emptied = changedFields(tool, wanted).find(
    (each) => wanted[each] === undefined && hasPlaceholder(tool, each),
  );
  if (emptied) return `Its command has {${emptied}}, which is now empty.`;
  const field = changedFields(tool, wanted).find((each) => !withSetting(tool, each, wanted[each]));
  return field && `Its command does not pass the ${field} on: put {${field}} in it.`;
}

function changedFields(tool: Tool, wanted: ModelConfig): Field[] {
  return FIELDS.filter((field) => wanted[field] !== modelConfigOf(tool)[field]);
}

function commandChanges(
  tool: CommandTool,
  wanted: ModelConfig,
  path: KeyPath,
  isList: boolean,
): Change[] {
  let { command } = tool;
  const changes = changedFields(tool, wanted).flatMap((field) => {
    const before = command;
    command = withSetting({ ...tool, command }, field, wanted[field]) ?? command;
    return wordChanges(before, command, path);
  });
  return isList || changes.length === 0 ? changes : [assign(path, command.map(quote).join(' '))];
}

/** Edits a command word by word, so that comments in its list stay. The words that differ are adjacent. */
function wordChanges(before: readonly string[], after: readonly string[], path: KeyPath): Change[] {
  const growth = after.length - before.length;
  const first = [...before, undefined].findIndex((word, index) => word !== after[index]);
  if (first < 0) return [];
  if (growth === 0) return [assign([...path, first], after[first])];
  return Array.from({ length: Math.abs(growth) }, (_, n) =>
    growth > 0
      ? { kind: 'insert', path: [...path, first + n], value: after[first + n] }
      : { kind: 'remove', path: [...path, first] },
  );
}

function quote(word: string): string {
  return /^[^\s'"\\]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
