import {
  didYouMean,
  RouterError,
  templatesOf,
  varOf,
  varsIn,
  type Stage,
  type Tool,
} from '@cli-router/core/internal';

export type Vars = ReadonlyMap<string, string>;

/** The text for a placeholder such as `vars.name`; `undefined` for any other. */
export function valueOfVar(vars: Vars, placeholder: string): string | undefined {
  const name = varOf(placeholder);
  return name === undefined ? undefined : vars.get(name);
}

/** The variables that a stage's prompt and its tools use. */
export function varsUsedBy(stage: Stage, tools: readonly Tool[]): string[] {
  return [stage.briefing, stage.template, ...tools.flatMap(templatesOf)].flatMap(varsIn);
}

/** @throws {RouterError} that names each of the `used` variables that has no value. */
export function requireVars(used: ReadonlySet<string>, vars: Vars): void {
  const lines = [...used]
    .filter((name) => !vars.has(name))
    .map((name) => {
      const unused = [...vars.keys()].filter((other) => !used.has(other));
      return `{vars.${name}} is not set. Give --var ${name}=VALUE, or add it to the config's 'vars'.${didYouMean(name, unused)}`;
    });
  if (lines.length > 0) throw new RouterError('usage', lines.join('\n'));
}
