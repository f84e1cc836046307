import { didYouMean } from '@cli-router/core/internal';

/** What the editor calls each placeholder. */
export const VARIABLES = [
  { name: 'user prompt', placeholder: 'user_prompt', meaning: 'the request that you typed' },
  {
    name: 'previous stage output',
    placeholder: 'previous_output',
    meaning: 'the answer of the stage before',
  },
  {
    name: 'all stage outputs',
    placeholder: 'all_stage_outputs',
    meaning: 'every answer so far, with its stage id',
  },
  { name: 'plan file', placeholder: 'plan_path', meaning: "the plan file's path" },
] as const;

const NAMES = VARIABLES.map(({ name }) => name);
// Backslashes escape a name as they do in Markdown, and before `(` it is a link's text.
const NAMED = new RegExp(String.raw`(\\*)\[(${NAMES.join('|')})\](?!\()`, 'g');
const PLACED = /(\\*)\{(\w+)\}(?!\()/g;
const CODE = /```[^]*?(?:```|$)|`[^`\n]*`/g;
/** Words in brackets, but no index, checkbox, link, reference or escape. */
const BRACKETED = /(?<![\w\]\\])\[\p{L}[\p{L}\p{N} _-]+\](?![([]|: \S+$)/gmu;

/** A template as the editor shows it. `toTemplate` gives back exactly the same template. */
export function toDisplay(template: string): string {
  return template
    .replace(NAMED, String.raw`$1$1\[$2]`)
    .replace(PLACED, (whole, slashes: string, placeholder: string) => {
      const variable = VARIABLES.find((each) => each.placeholder === placeholder);
      return variable ? `${slashes}${slashes}[${variable.name}]` : whole;
    });
}

export function toTemplate(display: string): string {
  return display.replace(NAMED, (_, slashes: string, name: string) => {
    const variable = VARIABLES.find((each) => each.name === name);
    const isLiteral = slashes.length % 2 === 1 || !variable;
    const kept = slashes.slice(0, Math.floor(slashes.length / 2));
    return kept + (isLiteral ? `[${name}]` : `{${variable.placeholder}}`);
  });
}

/** Why the edited text cannot be saved. Brackets that were there before the edit are the user's own. */
export function variableProblem(display: string, before: string): string | undefined {
  const unknown = display
    .replace(CODE, ' ')
    // What follows a variable is no link's reference.
    .replace(NAMED, ' ')
    .match(BRACKETED)
    ?.find((found) => !NAMES.some((name) => found === `[${name}]`) && !before.includes(found));
  if (unknown === undefined) return undefined;
  const suggestion = didYouMean(
    unknown,
    NAMES.map((name) => `[${name}]`),
  );
  return `Unknown variable ${unknown}.${suggestion} To keep it as text, write \\${unknown}.`;
}
