import { closest } from './suggest.js';

/** What a stage's template may hold, besides `{vars.name}`. */
export const STAGE_PLACEHOLDERS = [
  'user_prompt',
  'plan_path',
  'previous_output',
  'all_stage_outputs',
  'feedback',
  'target_root',
  'diff',
  'changed_files',
  'check_results',
] as const;

/** What a tool's command, arguments, folder and environment may hold. */
export const TOOL_PLACEHOLDERS = [
  ...STAGE_PLACEHOLDERS,
  'prompt',
  'prompt_file',
  'model',
  'effort',
] as const;

export const VAR_NAME_RULE = "a variable's name has only letters, digits, '_' and '-'.";

// `${{vars.NAME}}` is GitHub Actions' own, and turns up in prompts about workflows.
const PLACEHOLDER = /\{([a-z_]+|(?<!\$\{\{)vars\.[\w-]+)\}/g;
// `${NAME}` is the shell's.
const LOOKALIKE = /(?<!\$\{?)\{( ?[\w.-]{3,40} ?)\}/g;

export function isVarName(name: string): boolean {
  return /^[\w-]+$/.test(name);
}

/**
 * Fills each known `{name}` in one pass, so inserted text is never expanded again. `lookup` is
 * asked only for the names that occur, and braces that it does not know stay as they are.
 */
export function fillPlaceholders(
  template: string,
  lookup: (name: string) => string | undefined,
): string {
  return template.replace(PLACEHOLDER, (braces, name: string) => lookup(name) ?? braces);
}

/** The variable that a placeholder such as `vars.name` asks for. */
export function varOf(placeholder: string): string | undefined {
  return /^vars\.([\w-]+)$/.exec(placeholder)?.[1];
}

/** The variables that a template uses. */
export function varsIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, name = '']) => varOf(name) ?? []);
}

/** A warning for each pair of braces that is nearly a placeholder. Others are the user's text. */
export function nearMisses(template: string, known: readonly string[]): string[] {
  const written = new Set([...template.matchAll(LOOKALIKE)].map(([, name = '']) => name));
  return [...written].flatMap((name) => {
    if (known.includes(name) || varOf(name) !== undefined) return [];
    const variable = /^vars?\.([\w-]+)$/i.exec(name.trim())?.[1];
    const meant = variable === undefined ? closest(name.trim(), known) : `vars.${variable}`;
    return meant === undefined ? [] : `{${name}} is not a placeholder. Did you mean {${meant}}?`;
  });
}
